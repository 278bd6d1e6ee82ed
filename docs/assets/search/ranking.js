// Finds the rules for a question, as in rainforest/_search/ranking.py, and then the other pages.
"use strict";
window.RainforestRanking = (data) => {
  const language = RainforestLanguage(data.language);
  const { weights, rules, pages } = data;
  const gameWords = new Map(Object.entries(data.gameWords));

  // Documents and queries reach MiniSearch as terms already, with blanks between them.
  function index(documents) {
    const made = new MiniSearch({ fields: ["terms"], tokenize: (text) => text.split(" ") });
    made.addAll(documents.map((terms, id) => ({ id, terms: terms.join(" ") })));
    return made;
  }

  function counted(terms) {
    const counts = new Map();
    for (const term of terms) counts.set(term, (counts.get(term) ?? 0) + 1);
    return counts;
  }

  function weight(term) {
    if (term.includes("+")) return weights.pair;
    return language.meanings.has(term) ? weights.stem : 1;
  }

  // MiniSearch multiplies a score by the number of terms that match, which favours long rules.
  function scores(documents, words) {
    const query = [...new Set(language.terms(words))].join(" ");
    const found = documents.search(query, { boostTerm: weight, bm25: { k: weights.k, b: weights.b, d: 0 } });
    return found.map(({ id, score, queryTerms }) => [id, score / queryTerms.length]);
  }

  const owners = rules.flatMap((rule, number) => rule.lines.map(() => number));
  const lines = rules.flatMap((rule) => rule.lines.map(language.wordsOf));
  const alike = [...language.meanings.keys()].flatMap((key) => key.split(" "));
  const known = counted([...lines.flat().map(language.stem), ...alike]);
  const lineTerms = lines.map(language.terms);
  const asKey = (rule, terms) => [rule, ...terms].join(" ");
  const asked = new Set(lineTerms.map((terms, line) => asKey(owners[line], terms)));
  const ruleTerms = rules.map(() => []);
  lineTerms.forEach((terms, line) => ruleTerms[owners[line]].push(...terms));
  const [ruleIndex, lineIndex] = [ruleTerms, lineTerms].map(index);
  const gameOf = (rule) => rule.id.split(".")[0];
  const gameTerms = Object.keys(data.games).map((name) => {
    const all = ruleTerms.filter((_, rule) => gameOf(rules[rule]) === name).flat();
    return { name, counts: counted(all), total: all.length };
  });

  // How much the words sound like each game, where the likeliest has 1.
  function likeness(words) {
    const query = [...new Set(language.terms(words))];
    const logs = gameTerms.map(({ counts, total }) =>
      query.reduce((sum, term) => sum + weight(term) * Math.log((counts.get(term) ?? 0) / total + weights.unseen), 0));
    return new Map(gameTerms.map(({ name }, at) => [name, Math.exp((logs[at] - Math.max(...logs)) / 2)]));
  }

  function ranked(typed) {
    const words = language.mended(typed, known);
    if (!scores(ruleIndex, words.filter((word) => !language.weak.has(word))).length) return [];
    const byLines = rules.map(() => 0);
    for (const [line, score] of scores(lineIndex, words)) byLines[owners[line]] += score ** weights.power;
    const [like, terms] = [likeness(words), language.terms(words)];
    const totals = scores(ruleIndex, words).map(([rule, score]) => {
      const share = 1 - weights.game * (1 - like.get(gameOf(rules[rule])));
      const exact = asked.has(asKey(rule, terms)) ? weights.exact : 1;
      return [rule, (score + weights.line * byLines[rule] ** (1 / weights.power)) * share * exact];
    });
    totals.sort(([a, first], [b, second]) => second - first || a - b);
    return totals.filter(([, score]) => score >= weights.cutoff * totals[0][1]).map(([rule]) => rules[rule]);
  }

  // The best first. Those of a `game`, or of one that the question names, lead.
  function rulesFor(question, game) {
    const words = language.wordsOf(question);
    const own = gameWords.get(words.find((word) => gameWords.has(word))) ?? game;
    const isOwn = (rule) => gameOf(rule) === own;
    const named = rules.filter((rule) => [rule.id, rule.id.replace(/.*?\./, "")].includes(question.trim()));
    const found = new Set([...named, ...ranked(words.filter((word) => !gameWords.has(word)))]);
    return [...found].sort((a, b) => isOwn(b) - isOwn(a));
  }

  // A name such as legal_actions is found by its parts, but when it is typed it is looked for whole.
  const NAME = /[a-z]+(?:_[a-z]+)+/g;
  const names = (text) => text.match(NAME) ?? [];
  const pageIndex = new MiniSearch({
    fields: ["title", "page", "text"],
    tokenize: (text) => [...language.wordsOf(text), ...names(text)],
    processTerm: (word) => (language.ignored.has(word) || language.weak.has(word) ? null : language.stem(word)),
    searchOptions: {
      tokenize: (text) => [...language.wordsOf(text.replace(NAME, " ")), ...names(text)],
      boost: { title: 4 },
      combineWith: "AND",
      prefix: (term, at, terms) => at === terms.length - 1 && term.length > 2,
      fuzzy: (term) => term.length > 5 && 1,
    },
  });
  pageIndex.addAll(pages.map((page, id) => ({ id, ...page })));
  const pagesFor = (question) => pageIndex.search(question).map(({ id }) => pages[id]);

  return { rulesFor, pagesFor };
};
