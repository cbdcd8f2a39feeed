// An agent that pulls its tasks and does each in the same steps. Every step has an id, so a restart repeats it safely.
// What the hub confirms is appended to the ledger named in argv.
const { appendFileSync, readFileSync, renameSync, writeFileSync } = require('node:fs');
const { setTimeout: pause } = require('node:timers/promises');

const { TEAM_URL, TEAM_TOKEN, TEAM_ROLE, TEAM_AGENT_ID: me } = process.env;
const ledger = process.argv[2];

async function call(command, input = {}) {
  for (;;) {
    const init = { method: 'POST', headers: { authorization: `Bearer ${TEAM_TOKEN}` }, body: JSON.stringify(input) };
    const answer = await fetch(`${TEAM_URL}/api/${command}`, init)
      .then((response) => response.json())
      .catch(() => undefined);
    if (answer && !answer.error) return answer;
    if (answer) console.log(command, answer.error.message);
    await pause(200);
  }
}

function save(path, text) {
  writeFileSync(`${ledger}.${me}`, text);
  renameSync(`${ledger}.${me}`, path);
}

async function work(task) {
  const confirm = async (command, input) => {
    const output = await call(command, { ...input, id: `${task}:${command}` });
    appendFileSync(ledger, `${JSON.stringify({ command, task, agent: me, input, output })}\n`);
  };
  // All five agents add to the same three files, so a lock that failed would lose a line.
  const shared = `shared-${Number(task.slice(1)) % 3}.txt`;
  await confirm('lock.acquire', { task, files: [shared, `${me}.txt`], wait: true });
  await confirm('task.progress', { task, percent: 50 });
  if ((await call('task.show', { task })).status !== 'doing') return;
  const lines = readFileSync(shared, 'utf8');
  if (!lines.includes(`${task}\n`)) save(shared, `${lines}${task}\n`);
  save(`${me}.txt`, `${task}\n`);
  await confirm('state.set', { path: `${TEAM_ROLE}.last`, value: task });
  await confirm('chat.send', { text: `${task} is nearly there` });
  await confirm('task.done', { task });
  console.log(`${task} is done`);
}

async function main() {
  for (;;) {
    const mail = await call('message.inbox');
    for (const { id, type, task } of mail) {
      if (type === 'assign') await work(task);
      await call('message.ack', { messages: [id] });
    }
    if (mail.length === 0) await pause(100);
  }
}

void main();
