export const doctorCommands = {};

export type DoctorEvents = Record<never, never>;
