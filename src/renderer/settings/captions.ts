import type { Language } from '../ui/preferences';

/** A label and its hint in English, then in Chinese. */
type Caption = [string, string, string, string];

// biome-ignore format: a line for each setting is easier to keep in step
const FIELDS: Record<string, Caption> = {
  role: ['Role', 'What it answers for. Its prompt is .team/roles/<role>/SOUL.md.', '角色', '它负责什么。提示词位于 .team/roles/<角色>/SOUL.md。'],
  engine: ['Engine', 'What runs it. With manual, someone joins through team or MCP.', '引擎', '由什么来运行。manual 表示通过 team 命令或 MCP 加入。'],
  model: ['Model', "Empty leaves the CLI's own choice.", '模型', '留空则由 CLI 自行选择。'],
  command: ['Program', 'With its arguments, quoted as in a shell.', '程序', '连同参数，引号写法与 shell 相同。'],
  ready: ['Prompt pattern', 'Matches its last line when it waits for input.', '提示符模式', '匹配它等待输入时屏幕的最后一行。'],
  args: ['More arguments', 'Added to the command line of its CLI.', '附加参数', '追加到 CLI 的命令行。'],
  permission_mode: ['Permission mode', 'Empty keeps your own setting in that CLI.', '权限模式', '留空则沿用你在该 CLI 中的设置。'],
  sandbox: ['Sandbox', 'Empty keeps your own setting in that CLI.', '沙箱', '留空则沿用你在该 CLI 中的设置。'],
  fallback: ['Fallback', 'Takes over its task when its quota runs out.', '后备智能体', '配额用尽时接手它的任务。'],
  coordinator: ['Coordinator', 'Gets reports, and tasks that no rule routes. By default the first agent.', '协调者', '接收汇报以及没有规则匹配的任务。默认为第一个智能体。'],
  topology: ['Who may write to whom', 'star: members write only to the coordinator and you. open: to anyone.', '通信方式', 'star：成员只能联系协调者和你。open：可以联系任何人。'],
  allow: ['Allowed without asking', 'One on each line: checks, own-edits, or what you answered with Always.', '无需询问即允许', '每行一项：checks、own-edits，或你选择“始终允许”时记下的规则。'],
  run: ['Command', 'A shell line. Exit 0 is a pass.', '命令', '一行 shell 命令，退出码 0 表示通过。'],
  coverage: ['Coverage report', 'The file that it writes: lcov, Cobertura, Istanbul, coverage.py or Go.', '覆盖率报告', '它生成的文件：lcov、Cobertura、Istanbul、coverage.py 或 Go。'],
  timeout: ['Time limit', 'In seconds. After that it counts as failed.', '时限', '单位为秒，超时即视为失败。'],
  coverage_threshold: ['Threshold', 'In percent. The dashed line on the coverage chart.', '阈值', '百分比，即覆盖率图上的虚线。'],
  by: ['Reviewer', 'A role or an agent. Nobody reviews their own work.', '评审者', '角色或智能体。任何人都不评审自己的工作。'],
  of: ['Work of', "By default everyone's.", '评审对象', '默认为所有人。'],
  checklist: ['Checklist', 'On each line a short name, a colon and an assertion.', '检查清单', '每行写一个简称、冒号和一条断言。'],
  rounds: ['Rounds', 'Failed reviews until you decide.', '轮数', '评审未通过多少次后交由你决定。'],
  stronger_model: ['Stronger model', "The author's model after a failed review.", '更强的模型', '评审未通过后，作者改用的模型。'],
  match: ['Keywords', 'Separated by commas. Looked for in the title, then the brief.', '关键词', '以逗号分隔。先查标题，再查说明。'],
  to: ['Goes to', 'A role or an agent.', '交给', '角色或智能体。'],
  cron: ['When', 'Five cron fields: minute, hour, day, month, weekday.', '时间', '五个 cron 字段：分、时、日、月、星期。'],
  timezone: ['Time zone', "By default this computer's.", '时区', '默认为本机时区。'],
  title: ['Title', 'Of the task that it creates.', '标题', '所创建任务的标题。'],
  brief: ['Brief', 'What to do.', '说明', '要做什么。'],
  priority: ['Priority', 'By default normal.', '优先级', '默认为 normal。'],
  'board.pull': ['A free agent takes', 'dispatched: only what was dispatched. owned: any To do task of its own.', '空闲智能体领取', 'dispatched：仅已派发的任务。owned：它名下的任何待办任务。'],
  'board.wip': ['Tasks in progress per agent', 'By default 1, or any number for a manual agent.', '每个智能体的并行任务数', '默认为 1；manual 智能体不限。'],
  'board.stall_minutes': ['Stalled after', 'Minutes of silence on a task in Doing.', '停滞判定', '进行中的任务沉默多少分钟后视为停滞。'],
  isolation: ['Isolation', 'shared: one checkout, kept apart by locks. worktree: one for each agent.', '隔离方式', 'shared：共用工作区，靠锁隔开。worktree：每个智能体一个工作树。'],
  branch: ['Branch', 'Where tasks are committed. By default the branch at the first run.', '分支', '任务提交到的分支。默认为首次运行时所在的分支。'],
  setup: ['Set-up command', 'Prepares a new worktree, such as npm ci.', '初始化命令', '用于准备新的工作树，如 npm ci。'],
  copy: ['Files to copy', 'Ignored files that each worktree gets, one on each line.', '要复制的文件', '每个工作树都会获得的被忽略文件，每行一个。'],
  'cap.turns': ['Turns', 'Wake-ups of any kind.', '回合', '任何形式的唤醒都计入。'],
  'cap.tokens': ['Tokens', 'Input, output and cached together.', 'Token', '输入、输出与缓存之和。'],
  'cap.minutes': ['Minutes', 'Time that agents spend working, summed.', '分钟', '各智能体工作时间之和。'],
  'cap.usd': ['Budget', 'In US dollars. Only cost that is known counts.', '预算', '单位为美元，只计入已知的费用。'],
  remind_after: ['Remind after', 'Seconds that an agent may idle while it owes an answer.', '提醒间隔', '智能体未答复时可空闲的秒数。'],
  'chat.max_hops': ['Empty hops in chat', 'Talk that moves no work forward pauses here.', '群聊空转上限', '没有推进工作的对话到此暂停。'],
  input: ['Input', 'US dollars per million tokens.', '输入', '每百万 token 的美元价格。'],
  output: ['Output', 'US dollars per million tokens.', '输出', '每百万 token 的美元价格。'],
  cached: ['Cached', 'US dollars per million tokens.', '缓存', '每百万 token 的美元价格。'],
  theme: ['Theme', 'Of everything but the terminals.', '主题', '不包括终端。'],
  followTheme: ['Light terminals', 'In the light theme. Most CLIs choose colours for a dark background, at their start.', '浅色终端', '用于浅色主题。多数 CLI 在启动时按深色背景选择配色。'],
  language: ['Language', 'Of this window. Agents answer as their prompts say.', '语言', '仅影响界面。智能体的语言由其提示词决定。'],
  notifications: ['Notifications', 'When something needs you while you are in another window.', '通知', '当你在其他窗口而有事项需要处理时通知你。'],
  fontSize: ['Terminal font size', 'In pixels.', '终端字号', '单位为像素。'],
  renderer: ['Terminal drawing', 'Automatic uses WebGL where there is a graphics card.', '终端渲染', '“自动”会在有显卡时使用 WebGL。'],
};

export function captionsIn(language: Language): Record<string, string> {
  const english = language === 'en';
  return Object.fromEntries(
    Object.entries(FIELDS).flatMap(([key, caption]) => [
      [`${key}.label`, caption[english ? 0 : 2]],
      [`${key}.hint`, caption[english ? 1 : 3]],
    ]),
  );
}
