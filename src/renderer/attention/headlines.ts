/**
 * The hub words its titles in English, for `team needs` as well. These give them in Chinese: the first that fits
 * applies, its blanks are carried over, and a `rest` is translated in its turn.
 */
export const HEADLINES: [en: string, zh: string][] = [
  ['Nothing runs until you trust the commands in team.yaml', '信任 team.yaml 中的命令后才会运行'],
  ['The daily backup failed', '每日备份失败'],
  ['.team/shared cannot be written', '无法写入 .team/shared'],
  ['Your mail did not reach {agent}', '你的消息未送达 {agent}'],
  ['Mail from {from} did not reach {agent}', '{from} 的消息未送达 {agent}'],
  ['{agent} asks you about {task}', '{agent} 就 {task} 向你提问'],
  ['{agent} asks you', '{agent} 向你提问'],
  ['{agent} wrote to you about {task}', '{agent} 就 {task} 给你发来消息'],
  ['{agent} wrote to you', '{agent} 给你发来消息'],
  ['{agent} asks to use {tool}', '{agent} 请求使用 {tool}'],
  ['{agent} stopped without reporting {task}', '{agent} 已停下，但没有汇报 {task}'],
  ['{agent} has not answered the {kind} on {task}', '{agent} 尚未答复 {task} 的 {kind}'],
  ['{agent} waits in its terminal: {text}', '{agent} 正在终端里等你：{text}'],
  ["{agent}'s turn ended in an error", '{agent} 的本轮对话出错结束'],
  ['{agent} keeps crashing', '{agent} 反复崩溃'],
  ['{agent} could not start', '{agent} 无法启动'],
  ['{task} is overdue: {text}', '{task} 已逾期：{text}'],
  ['{task} is stalled: {text}', '{task} 已停滞：{text}'],
  ['Paused: {task} reached its cap of {text}', '已暂停：{task} 达到上限 {text}'],
  ["Paused: the team reached today's cap of {text}", '已暂停：团队达到今日上限 {text}'],
  [
    'Paused: {text} kept answering each other and moved no task, file or status field.',
    '已暂停：{text} 一直互相回复，却没有推进任何任务、文件或状态字段。',
  ],
  ['Confirm the design of {task}: {text}', '请确认 {task} 的设计：{text}'],
  ['Confirm the plan of {task}: {text}', '请确认 {task} 的计划：{text}'],
  ['{task} failed at {step}: {text}', '{task} 在 {step} 阶段失败：{text}'],
  ['{task} is built: {text}', '{task} 已完成：{text}'],
  ['{task} is only partly built: {text}', '{task} 只完成了一部分：{text}'],
  ['The new settings were refused, and the old ones stay', '新设置被拒绝，旧设置继续生效'],
  ['A change of the settings would allow more, and waits for you', '有一项设置更改会放宽权限，等你确认'],
  ['An edit of {file} was undone', '对 {file} 的修改已被撤销'],
  ['An edit of {file} clashes with a later change', '对 {file} 的修改与之后的更改冲突'],
  ['{file} was edited while agents were working', '{file} 在智能体工作期间被修改'],
  ['Nobody may do what the trigger {name} asks', '没有角色有权执行触发器 {name} 的要求'],
  ['A cycle of triggers was stopped: {text}', '已中止触发器循环：{text}'],
  ['No check or reviewer has passed its files.', '它的文件尚未经过任何检查或评审。'],
  ['No other agent can review it.', '没有其他智能体可以评审它。'],
  ['It came back unchanged after a failed review.', '评审未通过后，它被原样交了回来。'],
  ['It failed review, in round {round}.', '第 {round} 轮评审未通过。'],
  ['{agent} gave no verdict.', '{agent} 没有给出评审结论。'],
  ['{task}: {rest}', '{task}：{rest}'],
  ['{rest} That makes {count} failures.', '{rest}已累计失败 {count} 次。'],
  ['The check {text} failed.', '检查 {text} 未通过。'],
  ['Its changes conflict with {branch} in {text}.', '它的更改与 {branch} 冲突：{text}。'],
  ['Conflict markers remain in {text}.', '{text} 中仍有冲突标记。'],
  ['Too large to commit: {text}.', '文件过大，无法提交：{text}。'],
  [
    "The check {text} fails on HEAD too, without this task's files.",
    '即使没有本任务的文件，检查 {text} 在 HEAD 上也不通过。',
  ],
  ['{text} held uncommitted changes before this task locked it.', '{text} 在本任务加锁之前已有未提交的更改。'],
  [
    '{text} changed while {agent}, who holds the lock, ran no tool.',
    '{text} 被改动，而持锁的 {agent} 当时没有运行任何工具。',
  ],
  [
    'The project is on the branch {current}, but tasks are committed to {branch}.',
    '项目当前在 {current} 分支，而任务要提交到 {branch}。',
  ],
];

const BLANK = /\{(\w+)\}/g;

/** `text` and `rest` take any words, and every other blank one. */
function patternOf(template: string): RegExp {
  const escaped = template.replaceAll('.', '\\.');
  const fill = (_: string, name: string): string =>
    `(?<${name}>${name === 'text' || name === 'rest' ? '.+' : '\\S+?'})`;
  return new RegExp(`^${escaped.replace(BLANK, fill)}$`, 's');
}

const PATTERNS = HEADLINES.map(([en, zh]) => ({ pattern: patternOf(en), zh }));

/** A title that none of the headlines fits stays as it is. */
export function headlineIn(language: string, title: string): string {
  const found = language === 'zh' && PATTERNS.find(({ pattern }) => pattern.test(title));
  if (!found) return title;
  const blanks = found.pattern.exec(title)?.groups ?? {};
  return found.zh.replace(BLANK, (_, name: string) => {
    const words = blanks[name] ?? '';
    return name === 'rest' ? headlineIn(language, words) : words;
  });
}
