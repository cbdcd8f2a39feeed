const STRING_OR_PARAMETER = /'[^']*'|(\?|@\w+)/g;

/**
 * SQLite compiles a statement again at every run if its planner has looked at a parameter's value, as it does for
 * most joins, orders and limits. That takes several times as long as a lookup. A unary plus changes no value, and
 * hides it from the planner. So a partial index on `column = 'word'` needs that word in the query's text.
 */
export function compiledOnce(sql: string): string {
  return sql.replace(STRING_OR_PARAMETER, (match, parameter) => (parameter ? `+${parameter}` : match));
}
