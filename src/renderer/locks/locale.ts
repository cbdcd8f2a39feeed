export const en = {
  locks: {
    title: 'Locks',
    summary: '{{held}} held · {{waiting}} waiting',
    filter: 'Filter by file, agent or task',
    none: 'No files are locked',
    noneHint:
      'A task takes its locks when it is dispatched or first edits a file. To keep agents out of files that you are editing, lock them yourself.',
    files: 'Files',
    holder: 'Holder',
    task: 'Task',
    taken: 'Taken',
    since: 'Since',
    waiting: 'Waiting',
    cause: { request: 'on request', touch: 'on first edit', assign: 'with the task' },
    release: 'Release',
    releaseFiles: 'Release {{files}}',
    releaseHint:
      '{{agent}} may be in the middle of changing these files for {{task}}. Whoever is next in line gets them.',
    lock: 'Lock files',
    lockHint: 'No agent can edit them until you release them.',
    filesHint: "One file, folder or pattern on each line, from the project's root.",
  },
};

export const zh: typeof en = {
  locks: {
    title: '锁',
    summary: '持有 {{held}} · 等待 {{waiting}}',
    filter: '按文件、智能体或任务筛选',
    none: '没有被锁定的文件',
    noneHint: '任务在派发或首次编辑文件时加锁。如果不想让智能体改动你正在编辑的文件，可以自己加锁。',
    files: '文件',
    holder: '持有者',
    task: '任务',
    taken: '加锁方式',
    since: '开始于',
    waiting: '等待者',
    cause: { request: '主动申请', touch: '首次编辑', assign: '随任务' },
    release: '释放',
    releaseFiles: '释放 {{files}}',
    releaseHint: '{{agent}} 可能正在为 {{task}} 修改这些文件。释放后将交给下一位等待者。',
    lock: '锁定文件',
    lockHint: '在你释放之前，任何智能体都不能编辑它们。',
    filesHint: '每行一个文件、文件夹或通配模式，从项目根目录算起。',
  },
};
