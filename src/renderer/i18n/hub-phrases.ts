import { FINDINGS, VIOLATIONS } from './finding-phrases';
import { LOG } from './log-phrases';
import type { Phrase } from './phrase';
import { REFUSALS } from './refusal-phrases';

const NEEDS_YOU: Phrase[] = [
  ['Nothing runs until you trust the commands in team.yaml', '信任 team.yaml 中的命令后才会运行'],
  ['The database is damaged', '数据库已损坏'],
  ['The disk is full', '磁盘已满'],
  ['The database cannot be written', '无法写入数据库'],
  [
    "Nothing that was confirmed is lost. Free some disk space, or check the folder's permissions, and work goes on.",
    '已确认的内容都没有丢失。腾出一些磁盘空间或检查文件夹权限后，工作就会继续。',
  ],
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
  ['{agent} waits in its terminal: {rest}', '{agent} 正在终端里等你：{rest}'],
  ["{agent}'s turn ended in an error", '{agent} 的本轮对话出错结束'],
  ['{agent} keeps crashing', '{agent} 反复崩溃'],
  ['{agent} could not start', '{agent} 无法启动'],
  ['{task} is overdue: {text}', '{task} 已逾期：{text}'],
  ['{task} is stalled: {text}', '{task} 已停滞：{text}'],
  [
    'Paused: {text} kept answering each other and moved no task, file or status field.',
    '已暂停：{text} 一直互相回复，却没有推进任何任务、文件或状态字段。',
  ],
  ['Confirm the design of {task}: {text}', '请确认 {task} 的设计：{text}'],
  ['Confirm the plan of {task}: {text}', '请确认 {task} 的计划：{text}'],
  ['{task} failed at {step}: {text}', '{task} 在{step}阶段失败：{text}'],
  ['{task} is built: {text}', '{task} 已完成：{text}'],
  ['{task} is only partly built: {text}', '{task} 只完成了一部分：{text}'],
  ['The new settings were refused, and the old ones stay', '新设置被拒绝，旧设置继续生效'],
  ['A change of the settings would allow more, and waits for you', '有一项设置更改会放宽权限，等你确认'],
  ['An edit of {file} was undone', '对 {file} 的修改已被撤销'],
  ['An edit of {file} clashes with a later change', '对 {file} 的修改与之后的更改冲突'],
  ['{file} was edited while agents were working', '{file} 在智能体工作期间被修改'],
  ['Nobody may do what the trigger {name} asks', '没有角色有权执行触发器 {name} 的要求'],
  ['A cycle of triggers was stopped: {text}', '已中止触发器循环：{text}'],
  [
    '{task}: {text} changed while {agent}, who holds the lock, ran no tool.',
    '{task}：{text} 被改动，而持锁的 {agent} 当时没有运行任何工具。',
  ],
  ['Continue allows as much again. The caps are in Settings.', '继续后可再使用同样的额度。上限可在“设置”中修改。'],
  ['It went round {count} times with no word from you.', '它已循环 {count} 次，期间你没有介入。'],
  ['Read the diff: team diff {task}', '请阅读差异：team diff {task}'],
  ['it has not reached its prompt', '它尚未进入提示符'],
  ['{rest}. Its terminal shows what it last printed.', '{rest}。它的终端里有最后的输出。'],
  ['{rest} Its text is kept in {text}.', '{rest}其内容保存在 {text}。'],
  ['a permission request', '权限请求'],
  ['a question', '一个问题'],
  ['it asks whether to trust the folder', '它询问是否信任此文件夹'],
  ['a dialog', '一个对话框'],
];

const LANDING: Phrase[] = [
  ['No check or reviewer has passed its files.', '它的文件尚未经过任何检查或评审。'],
  ['No other agent can review it.', '没有其他智能体可以评审它。'],
  ['It came back unchanged after a failed review.', '评审未通过后，它被原样交了回来。'],
  ['It failed review, in round {round}.', '第 {round} 轮评审未通过。'],
  ['{agent} gave no verdict.', '{agent} 没有给出评审结论。'],
  ['The check {text} failed.', '检查 {text} 未通过。'],
  ['Its changes conflict with {branch} in {text}.', '它的更改与 {branch} 冲突：{text}。'],
  ['Conflict markers remain in {text}.', '{text} 中仍有冲突标记。'],
  [
    'Its edits of {text} cannot be committed apart from those of {rest}.',
    '它对 {text} 的修改无法与 {rest} 的修改分开提交。',
  ],
  ['Too large to commit: {text}.', '文件过大，无法提交：{text}。'],
  [
    "The check {text} fails on HEAD too, without this task's files.",
    '即使没有本任务的文件，检查 {text} 在 HEAD 上也不通过。',
  ],
  ['{text} held uncommitted changes before this task locked it.', '{text} 在本任务加锁之前已有未提交的更改。'],
  [
    'The project is on the branch {current}, but tasks are committed to {branch}.',
    '项目当前在 {current} 分支，而任务要提交到 {branch}。',
  ],
  [
    'The project is on no branch, but tasks are committed to {branch}.',
    '项目当前不在任何分支上，而任务要提交到 {branch}。',
  ],
  ['The contract asks for more.', '契约要求的交付物尚未齐全。'],
  ['Resolve them by editing the files.', '请编辑文件以解决冲突。'],
  [
    'The limit is {size} MB a file. What is left out stays in its folder.',
    '单个文件上限为 {size} MB。未提交的文件仍留在原处。',
  ],
  [
    'team.yaml names {reviewer} as the reviewer, and nobody reviews their own work.',
    'team.yaml 指定 {reviewer} 为评审者，而任何人都不评审自己的工作。',
  ],
  [
    'Nothing was committed, and the changes are still in their files. Switch to {branch} and retry{rest}.',
    '没有提交任何内容，更改仍在文件中。请切换到 {branch} 后重试{rest}。',
  ],
  [', or commit tasks to {branch} from now on', '，或今后把任务提交到 {branch}'],
  [
    'They are yours, unless its agent made them with a command. {rest} A snapshot keeps the earlier version.',
    '除非是智能体用命令改的，否则这些更改是你的。{rest}快照保留着之前的版本。',
  ],
  ["The task's later changes can be committed alone.", '任务之后的更改可以单独提交。'],
  ["They overlap with the task's, so the two cannot be committed apart.", '它们与任务的更改重叠，无法分开提交。'],
  [
    '{rest}Undo the change, claim it as yours, or keep it as part of {task}. Snapshots on the card keep both versions.',
    '{rest}你可以撤销该改动、认领为自己的，或保留为 {task} 的一部分。卡片上的快照保留着两个版本。',
  ],
  ['{text} ran a command at that time. ', '{text} 当时运行过命令。'],
  ['A commit hook refused it.', '提交钩子拒绝了它。'],
];

const WAITS: Phrase[] = [
  ['In line for its checks.', '正在排队等待检查。'],
  ['The checks are running.', '检查正在运行。'],
  ["Waits for {agent}'s review.", '等待 {agent} 评审。'],
  ['Lands after {text}, whose edits of {rest} it builds on.', '它基于 {text} 对 {rest} 的修改，将在其后提交。'],
  ['It did not produce {text}.', '它没有生成 {text}。'],
  ['Too large for a snapshot: {text}', '文件过大，未存入快照：{text}'],
  ['In line to be committed.', '正在排队等待提交。'],
  ['Being committed to {branch}.', '正在提交到 {branch}。'],
  ['Cannot land {text} while {agent} holds it for {task}.', '{agent} 正为 {task} 持有 {text}，暂时无法提交。'],
  ['Waits for you: someone else changed {text}.', '等你处理：{text} 被他人改动。'],
  ['the design waits for your approval: team approve {task}', '设计等你批准：team approve {task}'],
  ['the plan waits for your approval: team approve {task}', '计划等你批准：team approve {task}'],
  ['waits for {text} to review the design', '等待 {text} 评审设计'],
  ['waits for its {runtime} run to start', '等待 {runtime} 运行开始'],
  ['reported done, which counts once {run} ends well', '已汇报完成，待 {run} 正常结束后生效'],
  [
    'runs elsewhere ({text}), until: team finalize {task} --exit-code N',
    '在别处运行（{text}），直到执行：team finalize {task} --exit-code N',
  ],
  ['{task} has not been run yet', '{task} 尚未开始执行'],
  ['its deadline was {time}', '截止时间为 {time}'],
  ['no sign of life for {count} minutes', '已有 {count} 分钟没有动静'],
  ['{task} reached its cap of {text}', '{task} 已达到上限 {text}'],
  ["the team reached today's cap of {text}", '团队已达到今日上限 {text}'],
  ['the account is out of quota until {text}', '账号配额已用尽，{text} 恢复'],
];

const MAIL: Phrase[] = [
  ['redirected to {agent}', '已转给 {agent}'],
  ['dismissed by the person', '已被你忽略'],
  ['{agent} is no longer on the team', '{agent} 已不在团队中'],
  [
    'it was handed over {count} times and never appeared in the conversation',
    '已递交 {count} 次，但始终没有出现在对话中',
  ],
  ['read from the inbox', '已从收件箱读取'],
  ['in its conversation', '已出现在其对话中'],
  ['found in its conversation', '已在其对话中找到'],
  ['reported on the task', '已汇报该任务'],
  ['claimed the task', '已领取该任务'],
  ['finished its turn', '本轮对话已结束'],
  ['acknowledged', '已确认'],
  ['replied', '已回复'],
  ['its session ended', '其会话已结束'],
  ['the review is over', '评审已结束'],
];

/** These wrap another phrase. They come before those that begin with any words, which would swallow them. */
const FRAMES: Phrase[] = [
  ['Waits for you: {rest}', '等你处理：{rest}'],
  ['Paused: {rest}', '已暂停：{rest}'],
  ['{api}: {phrase}.', '{api}：{phrase}。'],
  ['{subject}: {phrase}', '{subject}：{phrase}'],
  ["{agent}'s review failed, with a score of {score}/10:\n{text}", '{agent} 的评审未通过，得分 {score}/10：\n{text}'],
  ['{rest} That makes {count} failures.', '{rest}已累计失败 {count} 次。'],
];

/** These join phrases. They come before the single sentences that would swallow the next one. */
const JOINTS: Phrase[] = [
  // First, so that a program's output under a sentence stays as it is.
  ['{sentence}\n{text}', '{sentence}\n{text}'],
  ['{phrase}; {rest}', '{phrase}；{rest}'],
  ['{sentence} {rest}', '{sentence}{rest}'],
];

export const HUB_PHRASES: Phrase[] = [
  NEEDS_YOU,
  WAITS,
  MAIL,
  REFUSALS,
  LOG,
  FRAMES,
  FINDINGS,
  JOINTS,
  VIOLATIONS,
  LANDING,
].flat();
