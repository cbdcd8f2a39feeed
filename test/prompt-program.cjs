// A small terminal program with a "> " prompt, for tests of typing. It appends what is submitted to the file in argv.
// `deaf` ignores Enter for up to 1.5 s after a paste, and `plain` does not ask for bracketed paste.
const { appendFileSync } = require('node:fs');

const [record, mode] = process.argv.slice(2);
const print = (text) => process.stdout.write(text.replace(/\r?\n|\r/g, '\r\n'));
let [pending, line, deafUntil, pastes, asking] = ['', '', 0, 0, false];

function submit() {
  appendFileSync(record, `${JSON.stringify(line)}\n`);
  asking = line.includes('ASK');
  if (line.includes('CRASH')) process.exit(3);
  print(asking ? '\nDelete everything? [Y/n] ' : '\n⠋ Working…\nDone.\n> ');
  line = '';
}

process.stdin.setRawMode(true).setEncoding('utf8');
process.stdin.on('data', (keys) => {
  pending += keys;
  while (pending) {
    let text = pending[0];
    if (text === '\x1b') {
      const end = pending.indexOf('\x1b[201~');
      if (end < 0) return;
      text = pending.slice(6, end).replaceAll('\r', '\n');
      pending = pending.slice(end + 6);
      if (mode === 'deaf') deafUntil = Date.now() + ((++pastes * 617) % 1500);
    } else pending = pending.slice(1);
    if (text === '\x03' || text === '\x15') {
      line = '';
      print('\n> ');
    } else if (text !== '\r') {
      line += text;
      print(text);
    } else if (Date.now() >= deafUntil) submit();
  }
});
print(`${mode === 'plain' ? '' : '\x1b[?2004h'}> `);
