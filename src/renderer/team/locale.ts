export const en = {
  team: {
    title: 'Team',
    shell: 'Shell {{number}}',
    newShell: 'New shell',
    closeShell: 'Close shell',
    maximise: 'Maximise tile',
    restore: 'Restore tiles',
    toggleMaximised: 'Maximise or restore the tile',
    nextTile: 'Go to the next terminal',
    arrange: 'Arrange tiles to fit',
    showAll: 'Show every terminal',
    toggleSide: 'Show or hide board and charts',
    side: 'Board and charts',
    menu: 'Terminal menu',
  },
};

export const zh: typeof en = {
  team: {
    title: '团队',
    shell: 'Shell {{number}}',
    newShell: '新建 Shell',
    closeShell: '关闭 Shell',
    maximise: '最大化窗格',
    restore: '还原窗格',
    toggleMaximised: '最大化或还原窗格',
    nextTile: '切换到下一个终端',
    arrange: '按窗口大小排列窗格',
    showAll: '显示所有终端',
    toggleSide: '显示或隐藏看板和图表',
    side: '看板和图表',
    menu: '终端菜单',
  },
};
