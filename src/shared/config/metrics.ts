import { z } from 'zod';

export const metricsSettings = {
  coverage_threshold: z.number().min(0).max(100).default(85).describe('the line drawn on the coverage chart'),
};
