/** What grammar.peggy gives. `at` is an offset in the call's text, and names are in lower case. */
export interface Name {
  name: string;
  at: number;
}

export type Scalar = string | number | boolean | null;

export interface Literal<Type extends Scalar = Scalar> {
  kind: 'scalar';
  value: Type;
  at: number;
}

export type Value =
  | Literal
  | { kind: 'array'; items: string[]; at: number }
  | { kind: 'braces'; braces: string; at: number }
  | { kind: 'now'; shift: number; at: number };

export interface Aggregate {
  aggregate: 'count' | 'sum' | 'avg' | 'min' | 'max';
  /** Null in `COUNT(*)`. */
  name: string | null;
  distinct: boolean;
  at: number;
}

export type Term = Name | Aggregate;
export type Operator = '=' | '<>' | '<' | '<=' | '>' | '>=';

export type Predicate = { term: Term; lowered: boolean } & (
  | { kind: 'compare'; operator: Operator; value: Value }
  | { kind: 'null' }
  | { kind: 'overlap'; value: Value }
  | { kind: 'like'; pattern: Literal<string> }
  | { kind: 'in'; negated: boolean; values: Literal[] }
);

export type Condition =
  | { kind: 'and'; parts: Condition[] }
  | { kind: 'or'; parts: Condition[] }
  | { kind: 'not'; part: Condition }
  | { kind: 'match'; needle: Literal<string> }
  | Predicate;

interface Located {
  at: number;
  text: string;
  /** Every name used as a column, and `*` for a MATCH. */
  mentions: string[];
}

export interface Select extends Located {
  kind: 'select';
  distinct: boolean;
  items: '*' | { term: Term; alias: string | null }[];
  table: Name;
  unnest: { column: Name; alias: Name } | null;
  where: Condition | null;
  groupBy: Name[];
  having: Condition | null;
  orderBy: 'random' | { term: Term; descending: boolean }[];
  limit: Literal<number> | null;
  offset: Literal<number> | null;
}

export type Read =
  | Select
  | (Located & { kind: 'show_tables'; pattern: Literal<string> | null })
  | (Located & { kind: 'describe'; table: Name });

export type Write = Located & { table: Name; returning: '*' | Name[] | null } & (
    | { kind: 'insert'; columns: Name[]; rows: { values: Value[]; at: number }[] }
    | { kind: 'update'; columns: Name[]; values: Value[]; where: Condition }
    | { kind: 'delete'; where: Condition }
  );

export type Statement = Read | Write;
