export const en = {
  attention: {
    title: 'Needs you',
    count_one: '1 needs you',
    count_other: '{{count}} need you',
    none: 'Nothing needs you',
    noneHint: 'Permission requests, questions, designs to confirm and failed mail gather here.',
    more: '{{count}} more will show as you answer these.',
    next: 'Go to the next thing that needs you',
    nextShort: 'Next',
    terminal: 'Terminal',
    kind: { trust: 'Trust', mail_failed: 'Failed mail', mirrors: 'Shared files' },
    action: {
      trust: 'Trust and start',
      retry: 'Retry',
      redirect: 'Redirect…',
      dismiss: 'Dismiss',
      reply: 'Reply',
      mark_read: 'Mark as read',
    },
  },
};

export const zh: typeof en = {
  attention: {
    title: '待你处理',
    count_one: '1 项待你处理',
    count_other: '{{count}} 项待你处理',
    none: '没有待办事项',
    noneHint: '权限请求、提问、待确认的设计和投递失败的消息都会汇集在这里。',
    more: '处理完这些后，还有 {{count}} 项。',
    next: '跳到下一项待处理事项',
    nextShort: '下一项',
    terminal: '终端',
    kind: { trust: '信任', mail_failed: '投递失败', mirrors: '共享文件' },
    action: {
      trust: '信任并启动',
      retry: '重试',
      redirect: '转给…',
      dismiss: '忽略',
      reply: '回复',
      mark_read: '标为已读',
    },
  },
};
