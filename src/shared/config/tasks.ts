export const tasksSettings = {};
