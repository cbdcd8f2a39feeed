export const en = {
  ui: {
    close: 'Close',
    cancel: 'Cancel',
    save: 'Save',
    loading: 'Loading…',
    you: 'You',
    notice: 'Notices',
    actions: 'Actions',
  },
};

export const zh: typeof en = {
  ui: { close: '关闭', cancel: '取消', save: '保存', loading: '加载中…', you: '你', notice: '提示', actions: '操作' },
};
