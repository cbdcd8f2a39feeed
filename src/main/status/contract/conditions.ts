import type { ASTNode, Environment, ParseResult } from '@marcbachmann/cel-js';
import type { JsonObject } from '../../../shared/api/status';
import { messageOf } from '../../../shared/refusal';
import type { FieldPath } from '../field-path';

/** Reaches fields whose names are no identifiers: `status["front-end"].ready`. */
const WHOLE = 'status';
/** These take the name of a loop variable first. */
const LOOPS = ['all', 'exists', 'exists_one', 'filter', 'map'];

let environment: Environment | undefined;
const compiled = new Map<string, ParseResult>();

/** Loads the evaluator, which only a project with conditions needs. */
export async function loadConditions(): Promise<void> {
  const { Environment } = await import('@marcbachmann/cel-js');
  if (environment) return;
  environment = new Environment({ unlistedVariablesAreDyn: true, limits: { maxAstNodes: 1000, maxDepth: 32 } });
  // Every number in JSON is a double, and `count + 1` must not need writing as `count + 1.0`.
  environment
    .registerOperator('double + int', (a: number, b: bigint) => a + Number(b))
    .registerOperator('double - int', (a: number, b: bigint) => a - Number(b))
    .registerOperator('double * int', (a: number, b: bigint) => a * Number(b))
    .registerOperator('double / int', (a: number, b: bigint) => a / Number(b));
}

export const conditionsLoaded = (): boolean => environment !== undefined;

function pathOf(node: ASTNode): FieldPath | undefined {
  if (node.op === 'id') return node.args === WHOLE ? [] : [node.args];
  if (node.op !== '.' && node.op !== '[]') return undefined;
  const [holder, key] = [pathOf(node.args[0]), node.args[1]];
  const name = typeof key === 'string' ? key : key.op === 'value' && key.args;
  return holder && typeof name === 'string' ? [...holder, name] : undefined;
}

function pathsIn(part: unknown): FieldPath[] {
  if (Array.isArray(part)) return part.flatMap(pathsIn);
  const node = part as ASTNode | null;
  if (!node?.op || node.op === 'value') return [];
  const path = pathOf(node);
  if (path) return [path];
  const variable = node.op === 'rcall' && LOOPS.includes(node.args[0]) ? node.args[2][0]?.args : undefined;
  return pathsIn(node.args).filter(([top]) => top !== variable);
}

/** The fields that a condition reads, or why it is no condition. Call `loadConditions` first. */
export function inspectCondition(condition: string): FieldPath[] | { problem: string } {
  try {
    const program = (environment as Environment).parse(condition);
    const { error, type } = program.check();
    if (error) throw error;
    if (type !== 'bool' && type !== 'dyn') return { problem: `gives a ${type}, not true or false` };
    return pathsIn(program.ast);
  } catch (error) {
    return { problem: `is not valid CEL: ${messageOf(error).split('\n')[0]}` };
  }
}

export function holdsIn(fields: JsonObject, condition: string): boolean {
  if (!environment) return false;
  try {
    const program = compiled.get(condition) ?? environment.parse(condition);
    compiled.set(condition, program);
    return program({ ...fields, [WHOLE]: fields }) === true;
  } catch {
    // A comparison with a field that is still null has no answer, and so does not hold.
    return false;
  }
}
