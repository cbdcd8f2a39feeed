export const en = {
  terminal: {
    input: 'Terminal input',
    find: 'Find in terminal',
    copy: 'Copy',
    paste: 'Paste',
    selectAll: 'Select all',
    older: 'Earlier match',
    newer: 'Later match',
    larger: 'Larger terminal text',
    smaller: 'Smaller terminal text',
    usualSize: 'Usual terminal text',
    newLine: "New line in an agent's prompt",
    openLink: '{{key}}-click opens {{url}}',
  },
};

export const zh: typeof en = {
  terminal: {
    input: '终端输入',
    find: '在终端中查找',
    copy: '复制',
    paste: '粘贴',
    selectAll: '全选',
    older: '上一个匹配项',
    newer: '下一个匹配项',
    larger: '放大终端文字',
    smaller: '缩小终端文字',
    usualSize: '恢复终端字号',
    newLine: '在智能体的输入框中换行',
    openLink: '按住 {{key}} 单击以打开 {{url}}',
  },
};
