export const landingSettings = {};
