import { z } from 'zod';
import { teamSchema } from '../../shared/config/team';

/** The JSON Schema of team.yaml, for editors. */
export function teamJsonSchema(): string {
  return `${JSON.stringify(z.toJSONSchema(teamSchema, { io: 'input', unrepresentable: 'any' }), null, 2)}\n`;
}
