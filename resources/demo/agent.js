// One agent of the scripted demo: a terminal program with a prompt, which acts on its mail as story.js says.
import { bold, dim, edit, row, run, t, team, think, write, yellow } from './actions.js';
import { story } from './story.js';

const { TEAM_AGENT_ID: name, TEAM_ROLE: role } = process.env;
const [PASTE_START, PASTE_END] = ['\x1b[200~', '\x1b[201~'];
const SCRIPTED = t(
  'I only follow the demo’s script. A real CLI would do this.',
  '我只会照着演示脚本做。真正的 CLI 才能处理这件事。',
);
const scenes = story({ t, think, edit, team });

function kindOf({ type, body, text }) {
  if (body?.sentBack) return 'sent back';
  return type === 'notice' && text.includes('src/money.js') ? 'granted' : type;
}

async function readMail() {
  const inbox = run('inbox', '--json');
  for (const mail of inbox.ok ? JSON.parse(inbox.text) : []) {
    const { id, type, from, task, text } = mail;
    write('\r\n');
    row(`${yellow('»')} ${bold(`${type} ${t('from', '来自')} ${from}`)} ${dim(text.split('\n')[0])}`);
    const scene = scenes[`${task} ${kindOf(mail)}`];
    if (scene) await scene();
    else if (type === 'assign') await team('fail', '--task', task, '--reason', SCRIPTED);
    else if (from === 'human') await team('say', '--to', 'human', '--corr', id, '--text', SCRIPTED);
    run('ack', id);
  }
}

let turns = Promise.resolve();
let waiting = 0;

/** Turns run one at a time, and the prompt comes back after the last. */
function takeTurn(work) {
  waiting++;
  turns = turns.then(work).then(() => --waiting || write('\r\n> '));
}

let [unread, typed, pasted] = ['', '', false];

function press(key) {
  if (key === '\r') {
    if (waiting === 0) write('\r\x1b[K\x1b[A');
    takeTurn(typed && !pasted ? () => think(SCRIPTED) : readMail);
  }
  if (key === '\r' || key === '\x03' || key === '\x15') [typed, pasted] = ['', false];
  else if (key === '\x7f') typed = typed.slice(0, -1);
  else if (key >= ' ') typed += key;
  if (waiting === 0) write(`\r\x1b[K> ${typed}`);
}

process.stdin.setRawMode(true).setEncoding('utf8');
process.stdin.on('data', (keys) => {
  unread += keys;
  while (unread) {
    if (unread.startsWith(PASTE_START)) {
      if (!unread.includes(PASTE_END)) return;
      unread = unread.slice(unread.indexOf(PASTE_END) + PASTE_END.length);
      pasted = true;
      write(dim(t('[mail]', '[消息]')));
    } else {
      const [key] = unread;
      // The script has no use for arrows and the like, which begin with an escape.
      unread = key === '\x1b' ? '' : unread.slice(key.length);
      press(key);
    }
  }
});

write('\x1b[?2004h');
row(`${bold(name)} ${role} ${dim(t('· scripted demo agent, no model', '· 脚本演示智能体，无模型'))}`);
takeTurn(async () => {
  if (name === 'MAIN' && !run('task', 'show', 'T7').ok) await scenes.opening();
  await readMail();
});
