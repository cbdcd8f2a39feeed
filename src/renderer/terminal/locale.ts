export const en = {
  terminal: {
    find: 'Find in terminal',
    copy: 'Copy',
    paste: 'Paste',
    selectAll: 'Select all',
    older: 'Earlier match',
    newer: 'Later match',
    larger: 'Larger terminal text',
    smaller: 'Smaller terminal text',
    followTheme: 'Light terminals in the light theme',
    renderer: {
      auto: 'Draw with WebGL where it is fast',
      webgl: 'Always draw with WebGL',
      dom: 'Never draw with WebGL',
    },
  },
};

export const zh: typeof en = {
  terminal: {
    find: '在终端中查找',
    copy: '复制',
    paste: '粘贴',
    selectAll: '全选',
    older: '上一个匹配项',
    newer: '下一个匹配项',
    larger: '放大终端文字',
    smaller: '缩小终端文字',
    followTheme: '浅色主题下使用浅色终端',
    renderer: { auto: '有硬件加速时用 WebGL 绘制', webgl: '始终用 WebGL 绘制', dom: '不用 WebGL 绘制' },
  },
};
