import fc from 'fast-check';

// A naive reading of the dialect over an array of rows. Each generator gives a piece of SQL with its meaning.

const collator = new Intl.Collator('en');

/** Nulls first; text as a dictionary has it. */
function compare(a, b) {
  if (a === null || b === null) return Number(b === null) - Number(a === null);
  return typeof a === 'string' ? collator.compare(a, b) : a - b;
}

export function literal(value) {
  if (Array.isArray(value)) return `(${value.map(literal).join(', ')})`;
  return typeof value === 'string' ? `'${value.replaceAll("'", "''")}'` : String(value).toUpperCase();
}

const textOf = (...units) => fc.string({ unit: fc.constantFrom(...units), minLength: 1, maxLength: 3 });
/** Characters that the collator orders as their folded bytes are ordered. */
const word = textOf('a', 'A', 'b', 'B', 'é', 'É', 'e', 'z', '7');
const awkward = textOf('a', 'É', '%', '_', '*', '?', '[', '\\', "'", '"', '\n', ';', '😀');
const tag = fc.constantFrom('a', 'A', 'b', 'é', 'a b', 'z7');
const tags = fc.uniqueArray(tag, { maxLength: 3 });

export const content = fc.record({
  front_text: word,
  back_text: awkward.map((text) => text.trim()),
  card_type: fc.constantFrom('basic', 'Cloze'),
  tags,
  suspended: fc.boolean(),
});

const SIGNS = { '<': [-1], '<=': [-1, 0], '>': [1], '>=': [0, 1], '=': [0], '!=': [-1, 1] };
const sign = fc.constantFrom(...Object.keys(SIGNS));

/** A test of a null is unknown. */
const testing = (column, sql, holds) => ({ sql, holds: (row) => (row[column] === null ? null : holds(row[column])) });

function likeExpression(pattern) {
  const parts = [...pattern].map((one) => ({ '%': '.*', _: '.' })[one] ?? `\\u{${one.codePointAt(0).toString(16)}}`);
  return new RegExp(`^${parts.join('')}$`, 'su');
}

const lowerIf = (anyCase, text) => (anyCase ? text.toLowerCase() : text);

function predicates(texts, instants, ofCards) {
  const column = fc.constantFrom(...texts);
  const pattern = fc
    .array(fc.oneof(word, awkward, fc.constant('%')), { minLength: 1, maxLength: 2 })
    .map((parts) => parts.join(''));
  const comparison = (columns, values) =>
    fc
      .tuple(fc.constantFrom(...columns), sign, values)
      .map(([name, operator, value]) =>
        testing(name, `${name} ${operator} ${literal(value)}`, (own) =>
          SIGNS[operator].includes(Math.sign(compare(own, value))),
        ),
      );
  const ofText = [
    comparison(
      texts.filter((name) => name !== 'back_text'),
      word,
    ),
    fc
      .tuple(column, fc.constantFrom('$ LIKE', '$ ILIKE', 'LOWER($) =', 'LOWER($) LIKE'), pattern)
      .map(([name, form, sought]) => {
        const anyCase = form !== '$ LIKE';
        const expression = likeExpression(lowerIf(anyCase, sought));
        return testing(name, `${form.replace('$', name)} ${literal(sought)}`, (own) =>
          expression.test(lowerIf(anyCase, own)),
        );
      }),
    fc
      .tuple(column, fc.boolean(), fc.boolean(), fc.array(fc.oneof(word, awkward), { minLength: 1, maxLength: 6 }))
      .map(([name, anyCase, not, list]) =>
        testing(
          name,
          `${anyCase ? `LOWER(${name})` : name} ${not ? 'NOT ' : ''}IN ${literal(list)}`,
          (own) => not !== list.some((one) => lowerIf(anyCase, one) === lowerIf(anyCase, own)),
        ),
      ),
  ];
  if (!ofCards) return ofText;
  const instant = fc
    .tuple(fc.constantFrom(...instants), fc.constantFrom(4, 10, 13, 19, 24, 24))
    .map(([text, length]) => text.slice(0, length));
  return [
    ...ofText,
    comparison(['reps', 'fsrs_stability', 'fsrs_step_index'], fc.constantFrom(0, 1, 2, 0.5, 2.3065, -1)),
    comparison(['suspended'], fc.boolean()),
    comparison(['created_at', 'due_at'], instant),
    fc
      .constantFrom('due_at', 'fsrs_step_index')
      .map((name) => ({ sql: `${name} IS NULL`, holds: (row) => row[name] === null })),
    tags.map((list) =>
      testing('tags', `tags OVERLAP ${literal(list)}`, (own) => own.some((one) => list.includes(one))),
    ),
    tags.map((list) =>
      testing('tags', `tags = ${literal(list)}`, (own) => literal(own.toSorted()) === literal(list.toSorted())),
    ),
    fc
      .oneof(word, awkward, instant, fc.constantFrom('a b', '.30', 'learn'))
      .filter((sought) => sought.trim() !== '')
      .map((sought) => ({
        sql: `MATCH(${literal(sought)})`,
        holds({ suspended: _, metadata: __, ...row }) {
          const phrase = sought.trim().toLowerCase();
          const unmarked = phrase.includes(' ')
            ? [row.front_text, row.back_text].map((side) => side.replaceAll('*', ''))
            : [];
          return [...Object.values(row), ...unmarked].some((own) =>
            [own].flat().join(' ').toLowerCase().includes(phrase),
          );
        },
      })),
  ];
}

function joined(operator, decisive, parts) {
  function holds(row) {
    const values = parts.map((part) => part.holds(row));
    if (values.includes(decisive)) return decisive;
    return values.includes(null) ? null : !decisive;
  }
  return { sql: `(${parts.map((part) => part.sql).join(` ${operator} `)})`, holds };
}

export function condition(instants, texts = ['front_text', 'back_text', 'card_type'], ofCards = true) {
  const tests = fc.oneof(...predicates(texts, instants, ofCards));
  return fc.letrec((tie) => {
    const parts = fc.array(tie('any'), { minLength: 2, maxLength: 3 });
    const not = tie('any').map(({ sql, holds }) => ({
      sql: `NOT ${sql}`,
      holds: (row) => (holds(row) === null ? null : !holds(row)),
    }));
    const [and, or] = [parts.map((list) => joined('AND', false, list)), parts.map((list) => joined('OR', true, list))];
    return { any: fc.oneof({ maxDepth: 2 }, { arbitrary: tests, weight: 3 }, not, and, or) };
  }).any;
}

const SORTABLE = ['front_text', 'card_type', 'reps', 'due_at', 'created_at', 'fsrs_stability', 'suspended'];

const present = (rows, name) => rows.map((row) => row[name]).filter((value) => value !== null);
const sum = (values) => values.reduce((total, value) => total + value, 0);

const AGGREGATES = {
  n: ['COUNT(*)', (rows) => rows.length],
  reviewed: ['COUNT(due_at)', (rows) => present(rows, 'due_at').length],
  fronts: ['COUNT(DISTINCT front_text)', (rows) => new Set(present(rows, 'front_text')).size],
  total: ['SUM(reps)', (rows) => sum(present(rows, 'reps'))],
  mean: ['AVG(reps)', (rows) => (rows.length ? sum(present(rows, 'reps')) / rows.length : null)],
  first: ['MIN(front_text)', (rows) => present(rows, 'front_text').sort(compare)[0] ?? null],
  last: ['MAX(due_at)', (rows) => present(rows, 'due_at').sort(compare).at(-1) ?? null],
};

const pick = (row, names) => Object.fromEntries(names.map((name) => [name, row[name]]));
const someOf = (names, minLength = 0) =>
  fc.shuffledSubarray(names, { minLength, maxLength: Math.min(2, names.length) });

function grouped(rows, keys, aggregates) {
  const groups = new Map(keys.length ? [] : [['[]', []]]);
  for (const row of rows) {
    const key = JSON.stringify(keys.map((name) => row[name]));
    groups.set(key, [...(groups.get(key) ?? []), row]);
  }
  return [...groups.values()].map((members) => ({
    ...pick(members[0], keys),
    ...Object.fromEntries(aggregates.map((name) => [name, AGGREGATES[name][1](members)])),
  }));
}

/** What is selected: plain columns, DISTINCT ones, or groups. */
function shape(columns, aggregates) {
  const plain = fc.constant({
    list: 'card_id, tags',
    names: ['card_id', 'tags'],
    sortable: columns,
    of: (rows) => rows,
  });
  const distinct = someOf(columns, 1).map((keys) => ({
    list: `DISTINCT ${keys}`,
    names: keys,
    of: (rows) => grouped(rows, keys, []),
  }));
  const groups = fc.tuple(someOf(columns), someOf(aggregates, 1), fc.boolean()).map(([keys, made, having]) => ({
    list: [...keys, ...made.map((name) => `${AGGREGATES[name][0]} AS ${name}`)].join(', '),
    clauses: `${keys.length ? `GROUP BY ${keys}` : ''} ${having ? 'HAVING COUNT(*) > 1' : ''}`,
    names: [...keys, ...made],
    of: (rows) => grouped(rows, keys, [...made, 'n']).filter(({ n }) => !having || n > 1),
  }));
  return fc.oneof(plain, distinct, groups);
}

function selectOf(unnest, where, shapes) {
  const paging = [fc.constantFrom(1, 3, 100, 500), fc.constantFrom(0, 0, 0, 2, 200)];
  return shapes
    .chain((made) =>
      fc.tuple(
        fc.constant(made),
        fc.option(where),
        someOf(made.sortable ?? made.names),
        fc.tuple(fc.boolean(), fc.boolean()),
        ...paging,
      ),
    )
    .map(([made, filter, keys, descending, limit, offset]) => ({
      sql: [
        `SELECT ${made.list} FROM cards ${unnest ? 'UNNEST tags AS tag' : ''}`,
        filter && `WHERE ${filter.sql}`,
        made.clauses,
        keys.length && `ORDER BY ${keys.map((key, at) => `${key} ${descending[at] ? 'DESC' : 'ASC'}`)}`,
        `LIMIT ${limit} OFFSET ${offset}`,
      ]
        .filter(Boolean)
        .join(' '),
      /** `cards` are in the default order. */
      run(cards) {
        const source = unnest ? cards.flatMap((card) => card.tags.map((one) => ({ ...card, tag: one }))) : cards;
        const all = made.of(source.filter((row) => !filter || filter.holds(row)));
        all.sort(
          (a, b) => keys.map((key, at) => compare(a[key], b[key]) * (descending[at] ? -1 : 1)).find(Boolean) ?? 0,
        );
        const rows = all.slice(offset, offset + Math.min(limit, 100)).map((row) => pick(row, made.names));
        return { rows, totalRowCount: all.length, hasMore: offset + rows.length < all.length };
      },
    }));
}

export const select = (instants) =>
  fc.oneof(
    { weight: 3, arbitrary: selectOf(false, condition(instants), shape(SORTABLE, Object.keys(AGGREGATES))) },
    {
      weight: 2,
      arbitrary: selectOf(
        true,
        condition(instants, ['front_text', 'tag']),
        shape([...SORTABLE, 'tag'], Object.keys(AGGREGATES)),
      ),
    },
    selectOf(true, condition(instants, ['tag'], false), shape(['tag'], ['n'])),
  );

/** A write, which `run` applies to a list of contents. It gives the new list and how many rows it touched. */
export function write() {
  const where = fc.oneof(
    condition([], ['front_text', 'back_text', 'card_type'], false),
    tags.map((list) =>
      testing('tags', `tags OVERLAP ${literal(list)}`, (own) => own.some((one) => list.includes(one))),
    ),
  );
  const insert = fc.array(content, { minLength: 1, maxLength: 4 }).map((added) => ({
    sql: `INSERT INTO cards (${Object.keys(added[0])}) VALUES ${added.map((card) => literal(Object.values(card)))}`,
    run: (cards) => [[...cards, ...added], added.length],
  }));
  const update = fc
    .tuple(where, content, someOf(['front_text', 'back_text', 'tags', 'suspended'], 1))
    .map(([filter, values, names]) => ({
      sql: `UPDATE cards SET ${names.map((name) => `${name} = ${literal(values[name])}`)} WHERE ${filter.sql}`,
      run: (cards) => [
        cards.map((card) => (filter.holds(card) ? { ...card, ...pick(values, names) } : card)),
        cards.filter(filter.holds).length,
      ],
    }));
  const remove = where.map((filter) => ({
    sql: `DELETE FROM cards WHERE ${filter.sql}`,
    run: (cards) => [cards.filter((card) => !filter.holds(card)), cards.filter(filter.holds).length],
  }));
  return fc.oneof(insert, update, update, remove);
}
