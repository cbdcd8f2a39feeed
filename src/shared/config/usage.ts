export const usageSettings = {};
