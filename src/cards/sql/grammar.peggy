// Gives the tree of ast.ts. The caller's `options.progress.statement` counts statements, to place a syntax error.
{{
  const MAX_STATEMENTS = 50;
  const MAX_DEPTH = 16;
  const MAX_TERMS = 100;
  const MAX_CONDITIONS = 5000;
  const UNITS = { second: 1e3, minute: 6e4, hour: 36e5, day: 864e5, week: 6048e5 };

  const joined = (kind, parts) => (parts.length === 1 ? parts[0] : { kind, parts });
  const negated = (not, part) => (not ? { kind: 'not', part } : part);
}}
{
  let depth = 0;
  let conditions = 0;
  let mentions = [];

  function count(more) {
    conditions += more;
    if (conditions > MAX_CONDITIONS) {
      error(`A call may have at most ${MAX_CONDITIONS} conditions, with each tag of an OVERLAP as one and a MATCH as ten. Use IN for a list.`);
    }
  }
  function few(list) {
    if (list.length > MAX_TERMS) error(`A list may name at most ${MAX_TERMS} columns.`);
    return list;
  }
}

Batch = _ @Located|1.., Next| (";" _)?
Next = ";" _ &. &{
  if (++options.progress.statement > MAX_STATEMENTS) error(`A call may have at most ${MAX_STATEMENTS} statements.`);
  return true;
}
Located = &{ options.progress.start = range().end; mentions = []; return true; } statement:Statement {
  return { ...statement, at: offset(), text: text().trim(), mentions };
}
Statement = Select / Insert / Update / Delete / Describe / ShowTables

ShowTables = SHOW TABLES pattern:(LIKE @String)? { return { kind: 'show_tables', pattern }; }
Describe = (DESCRIBE / SHOW COLUMNS FROM) table:Name { return { kind: 'describe', table }; }

Select = SELECT distinct:DISTINCT? items:(Star / Items) FROM table:Name unnest:Unnest? where:Where?
  groupBy:(GROUP BY @Columns)? having:(HAVING @Or)? orderBy:(ORDER BY @(Random / Keys))?
  limit:(LIMIT @Number)? skip:(OFFSET @Number)? {
  return {
    kind: 'select', distinct: distinct !== null, items, table, unnest, where,
    groupBy: groupBy ?? [], having, orderBy: orderBy ?? [], limit, offset: skip,
  };
}
Star = "*" _ { return '*'; }
Items = items:Item|1.., Comma| { return few(items); }
Item = !FROM term:Term alias:(AS @Name)? { return { term, alias: alias?.name ?? null }; }
Unnest = UNNEST column:Name AS alias:Name { return { column, alias }; }
Random = RANDOM Open Close { return 'random'; }
Keys = keys:Key|1.., Comma| { return few(keys); }
Key = term:Term descending:(ASC { return false; } / DESC { return true; })? { return { term, descending: descending === true }; }

Term = Aggregate / Column
Aggregate
  = COUNT Open Star Close { return { aggregate: 'count', name: null, distinct: false, at: offset() }; }
  / aggregate:Function Open distinct:DISTINCT? column:Column Close {
    return { ...column, aggregate, distinct: distinct !== null };
  }
Function "an aggregate" = name:$("count"i / "sum"i / "avg"i / "min"i / "max"i) End { return name.toLowerCase(); }
Columns = columns:Column|1.., Comma| { return few(columns); }
Column = column:Name { mentions.push(column.name); return column; }

Insert = INSERT INTO table:Name Open columns:Columns Close VALUES rows:Row|1.., Comma| returning:Returning? {
  return { kind: 'insert', table, columns, rows, returning };
}
Row = Open values:Value|1.., Comma| Close { return { values, at: offset() }; }
Update = UPDATE table:Name SET set:Assignment|1.., Comma| where:Where returning:Returning? {
  return { kind: 'update', table, columns: set.map(([column]) => column), values: set.map(([, value]) => value), where, returning };
}
Assignment = @Name "=" _ @Value
Delete = DELETE FROM table:Name where:Where returning:Returning? { return { kind: 'delete', table, where, returning }; }
Returning = RETURNING @(Star / Columns)

Where = WHERE @Or
Or = parts:And|1.., OR| { return joined('or', parts); }
And = parts:Not|1.., AND| { return joined('and', parts); }
Not = nots:NOT* part:(Group / Test) { return negated(nots.length % 2, part); }
Group = Deeper part:Or Close { depth--; return part; }
Deeper = Open { if (++depth > MAX_DEPTH) error(`Parentheses may be at most ${MAX_DEPTH} deep.`); }
Test = test:(Match / Predicate) { count(1); return test; }
Match = MATCH Open needle:String Close { count(9); mentions.push('*'); return { kind: 'match', needle }; }
Predicate = subject:Subject build:Tail { return build(subject); }
Subject
  = LOWER Open term:Column Close { return { term, lowered: true }; }
  / term:Term { return { term, lowered: false }; }
Tail
  = operator:Operator value:Value { return (subject) => ({ kind: 'compare', ...subject, operator, value }); }
  / IS not:NOT? NULL { return (subject) => negated(not, { kind: 'null', ...subject }); }
  / OVERLAP value:Value {
    count(Math.max(0, (value.items ?? String(value.braces ?? value.value).split(',')).length - 1));
    return (subject) => ({ kind: 'overlap', ...subject, value });
  }
  / not:NOT? anyCase:(LIKE { return false; } / ILIKE { return true; }) pattern:String {
    return ({ term, lowered }) => negated(not, { kind: 'like', term, lowered: lowered || anyCase, pattern });
  }
  / not:NOT? IN Open values:Scalar|1.., Comma| Close {
    return (subject) => ({ kind: 'in', ...subject, negated: not !== null, values });
  }
  / not:NOT? BETWEEN low:Value AND high:Value {
    const bound = (subject, operator, value) => ({ kind: 'compare', ...subject, operator, value });
    return (subject) => negated(not, joined('and', [bound(subject, '>=', low), bound(subject, '<=', high)]));
  }
Operator "a comparison" = operator:("<=" / ">=" / "<>" / "!=" / "=" / "<" / ">") _ { return operator === '!=' ? '<>' : operator; }

Value = Scalar / Now / Array / Braces
Scalar = String / Number / value:(TRUE { return true; } / FALSE { return false; } / NULL { return null; }) {
  return { kind: 'scalar', value, at: offset() };
}
Now = NOW Open Close shifts:Shift* { return { kind: 'now', shift: shifts.reduce((a, b) => a + b, 0), at: offset() }; }
Shift = sign:[+-] _ INTERVAL span:String {
  const [, amount, unit] = /^\s*(-?\d{1,9})\s*(second|minute|hour|day|week)s?\s*$/i.exec(span.value) ?? [];
  if (!unit) error("An interval is a whole number of seconds, minutes, hours, days or weeks, as in INTERVAL '30 days'.");
  return (sign === '-' ? -amount : +amount) * UNITS[unit.toLowerCase()];
}
Array = items:(Open @Strings Close / ARRAY? "[" _ @Strings "]" _) { return { kind: 'array', items, at: offset() }; }
Strings = strings:String|.., Comma| { return strings.map(({ value }) => value); }
Braces "an array" = braces:$("{" ('"' ("\\" . / [^"\\])* '"' / [^}"])* "}") _ { return { kind: 'braces', braces, at: offset() }; }
String "a 'string'" = "'" body:$([^']+ / "''")* "'" _ { return { kind: 'scalar', value: body.replaceAll("''", "'"), at: offset() }; }
Number "a number" = digits:$("-"? [0-9]+ ("." [0-9]+)?) End { return { kind: 'scalar', value: Number(digits) + 0, at: offset() }; }
Name "a name" = name:$([a-zA-Z_] [a-zA-Z0-9_]*) _ { return { name: name.toLowerCase(), at: offset() }; }

Open = "(" _
Close = ")" _
Comma = "," _
End = ![a-zA-Z0-9_] _
_ "space" = [ \t\r\n\f\v\u00a0]*

AND "AND" = "and"i End
ARRAY "ARRAY" = "array"i End
AS "AS" = "as"i End
ASC "ASC" = "asc"i End
BETWEEN "BETWEEN" = "between"i End
BY "BY" = "by"i End
COLUMNS "COLUMNS" = "columns"i End
COUNT "COUNT" = "count"i End
DELETE "DELETE" = "delete"i End
DESC "DESC" = "desc"i End
DESCRIBE "DESCRIBE" = "describe"i End
DISTINCT "DISTINCT" = "distinct"i End
FALSE "FALSE" = "false"i End
FROM "FROM" = "from"i End
GROUP "GROUP" = "group"i End
HAVING "HAVING" = "having"i End
ILIKE "ILIKE" = "ilike"i End
IN "IN" = "in"i End
INSERT "INSERT" = "insert"i End
INTERVAL "INTERVAL" = "interval"i End
INTO "INTO" = "into"i End
IS "IS" = "is"i End
LIKE "LIKE" = "like"i End
LIMIT "LIMIT" = "limit"i End
LOWER "LOWER" = "lower"i End
MATCH "MATCH" = "match"i End
NOT "NOT" = "not"i End
NOW "NOW" = "now"i End
NULL "NULL" = "null"i End
OFFSET "OFFSET" = "offset"i End
OR "OR" = "or"i End
ORDER "ORDER" = "order"i End
OVERLAP "OVERLAP" = "overlap"i End
RANDOM "RANDOM" = "random"i End
RETURNING "RETURNING" = "returning"i End
SELECT "SELECT" = "select"i End
SET "SET" = "set"i End
SHOW "SHOW" = "show"i End
TABLES "TABLES" = "tables"i End
TRUE "TRUE" = "true"i End
UNNEST "UNNEST" = "unnest"i End
UPDATE "UPDATE" = "update"i End
VALUES "VALUES" = "values"i End
WHERE "WHERE" = "where"i End
