export const en = {
  app: {
    views: 'Views',
    working: '{{count}} working',
    noHub: 'The hub is not answering. Try again once it is back.',
    reconnecting: 'The hub is not answering, so this may be out of date. Reconnecting… If it stopped, run team up.',
    down: 'The hub is not answering',
    downHint: 'This page connects as soon as it is back. To start it, run this in the project:',
    signedOut: 'This browser is not signed in',
    signedOutHint: 'A sign-in link works once. For a new one, run this in the project and open what it prints:',
    fault: 'This view could not be drawn',
    faultHint: 'Your agents are still running and nothing is lost. The cause: {{cause}}',
    reload: 'Reload',
  },
};

export const zh: typeof en = {
  app: {
    views: '视图',
    working: '{{count}} 个工作中',
    noHub: '中枢没有响应，请在恢复后重试。',
    reconnecting: '中枢没有响应，当前内容可能已过时。正在重连… 如已停止，请运行 team up。',
    down: '中枢没有响应',
    downHint: '中枢恢复后本页会自动连接。要启动它，请在项目中运行：',
    signedOut: '此浏览器尚未登录',
    signedOutHint: '登录链接只能使用一次。请在项目中运行以下命令，并打开它输出的新链接：',
    fault: '此视图无法显示',
    faultHint: '智能体仍在运行，数据没有丢失。原因：{{cause}}',
    reload: '重新加载',
  },
};
