/** Each line is a word, and the forms of it that no stemmer would reach. None is also a common word of the other language. */
const FAMILIES = `become became|begin began begun|break broke broken|bring brought|build built|buy bought|catch caught
  |choose chose chosen|draw drew drawn|drive drove driven|fall fell fallen|feel felt|fight fought|flee fled|fly flew flown
  |forbid forbade forbidden|get got gotten|give gave given|go went gone goes|grow grew grown|hear heard|hide hidden
  |hold held|keep kept|know knew known|lead led|lose lost|make made|mean meant|meet met|pay paid|rise risen|run ran
  |say said says|see saw seen|seek sought|sell sold|send sent|show shown|sing sang sung|speak spoke spoken|spend spent
  |stand stood|strike struck|take took taken|teach taught|tell told|think thought|throw threw thrown|die died dies dying
  |understand understood|wear wore worn|win won|withdraw withdrew withdrawn|write wrote written|use used uses using
  |child children|man men|woman women|foot feet|tooth teeth|mouse mice|life lives|wife wives|leaf leaves|half halves
  |analysis analyses|hypothesis hypotheses|criterion criteria|phenomenon phenomena|nucleus nuclei|bacteria bacterium
  |matrix matrices|vertex vertices|fungus fungi|stimulus stimuli
  |fazer faz fez feito feita feitos feitas fizeram|dizer diz disse disseram|escrever escrito escrita escritos escritas
  |poder pode podem possa possam puderam|morrer morto morta mortos|trazer traz trouxe trouxeram|abrir aberto aberta
  |descobrir descoberto descoberta descobertos|obter obtem obteve obtido obtida obtiveram|manter mantem manteve mantido
  |conter contem contido|propor propoe propos proposto|compor compoe compoem composto composta|eleger eleito eleita
  |usar usa usam usou usado usada usados usadas|lei leis|homem homens|item itens|bem bens|fim fins|ano anos|dia dias
  |papel papeis|mes meses|pais paises`;

export const REGULAR_FORM = new Map(
  FAMILIES.split('|').flatMap((family) => {
    const [word = '', ...forms] = family.trim().split(' ');
    return forms.map((form) => [form, word] as const);
  }),
);
