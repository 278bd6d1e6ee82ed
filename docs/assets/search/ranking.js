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

  const ruleOfLine = rules.flatMap((rule, number) => rule.lines.map(() => number));
  // The unanswered questions are the last lines, and belong to no rule.
  const lines = [...rules.flatMap((rule) => rule.lines), ...data.unanswered].map(language.wordsOf);
  const isOfRule = ([line]) => line < ruleOfLine.length;
  const synonyms = [...language.meanings.keys()].flatMap((key) => key.split(" "));
  const stemCounts = counted([...lines.flat().map(language.stem), ...synonyms]);
  const lineTerms = lines.map(language.terms);
  const linesWithTerm = counted(lineTerms.flatMap((terms) => [...new Set(terms)]));
  const asKey = (rule, terms) => [rule, ...terms].join(" ");
  const exactLines = new Set(ruleOfLine.map((rule, line) => asKey(rule, lineTerms[line])));
  const exactUnanswered = new Set(lineTerms.slice(ruleOfLine.length).map(String));
  const ruleTerms = rules.map(() => []);
  const answeringTerms = rules.map(() => []);
  ruleOfLine.forEach((rule, line) => {
    ruleTerms[rule].push(...lineTerms[line]);
    if (!exactUnanswered.has(String(lineTerms[line]))) answeringTerms[rule].push(...lineTerms[line]);
  });
  const [ruleIndex, lineIndex] = [ruleTerms, lineTerms].map(index);
  const gameOf = (rule) => rules[rule].id.split(".")[0];
  const gameTerms = Object.keys(data.games).map((name) => {
    const all = ruleTerms.filter((_, rule) => gameOf(rule) === name).flat();
    return { name, counts: counted(all), total: all.length };
  });
  const sum = (numbers) => numbers.reduce((total, each) => total + each, 0);

  // How much the words sound like each game, where the likeliest has 1.
  function likeness(words) {
    const query = [...new Set(language.terms(words))];
    const logs = gameTerms.map(({ counts, total }) =>
      sum(query.map((term) => weight(term) * Math.log((counts.get(term) ?? 0) / total + weights.unseen))));
    return new Map(gameTerms.map(({ name }, at) => [name, Math.exp((logs[at] - Math.max(...logs)) / 2)]));
  }

  // The numbers of the rules that score well enough to be shown, best first.
  function ranked(words) {
    if (!scores(ruleIndex, words.filter((word) => !language.minor.has(word))).length) return [];
    const byLines = rules.map(() => 0);
    for (const [line, score] of scores(lineIndex, words).filter(isOfRule)) {
      byLines[ruleOfLine[line]] += score ** weights.power;
    }
    const [like, terms] = [likeness(words), language.terms(words)];
    const totals = scores(ruleIndex, words).map(([rule, score]) => {
      const share = 1 - weights.game * (1 - like.get(gameOf(rule)));
      const exact = exactLines.has(asKey(rule, terms)) ? weights.exact : 1;
      return [rule, (score + weights.line * byLines[rule] ** (1 / weights.power)) * share * exact];
    });
    totals.sort(([a, first], [b, second]) => second - first || a - b);
    return totals.filter(([, score]) => score >= weights.cutoff * totals[0][1]).map(([rule]) => rule);
  }

  // How sure it is that one of these rules answers the words, where 1 is surest.
  function confidence(words, found) {
    if (exactUnanswered.has(String(language.terms(words)))) return 0;
    const terms = [...new Set(language.terms(words))].filter((term) => !term.includes("+"));
    const worth = (some) => sum(some.map((term) => {
      const count = linesWithTerm.get(term) ?? 0;
      return weight(term) * Math.log(1 + (lines.length - count + 0.5) / (count + 0.5));
    }));
    const contained = Math.max(...found.map((rule) => worth(terms.filter((term) => answeringTerms[rule].includes(term)))));
    const lineScores = scores(lineIndex, words);
    const best = (some) => Math.max(0, ...some.map(([, score]) => score));
    const [answered, unanswered] = [best(lineScores.filter(isOfRule)), best(lineScores.filter((each) => !isOfRule(each)))];
    return contained / worth(terms) - weights.unanswered * Math.min(unanswered / answered, 1);
  }

  // The rules, best first, and whether the match is weak. The rules of `game`, or of a game that
  // the question names, lead. A clause's id finds that clause.
  function findRules(question, game) {
    const typed = language.wordsOf(question);
    const own = gameWords.get(typed.find((word) => gameWords.has(word))) ?? game;
    const words = language.correctTypos(typed.filter((word) => !gameWords.has(word)), stemCounts);
    const named = [...rules.keys()].filter((rule) => [rules[rule].id, rules[rule].id.replace(/.*?\./, "")].includes(question.trim()));
    const found = [...new Set([...named, ...ranked(words).sort((a, b) => (gameOf(b) === own) - (gameOf(a) === own))])];
    const isWeak = !named.length && (!found.length || confidence(words, found.slice(0, weights.judged)) < weights.confident);
    return { rules: found.map((rule) => rules[rule]), isWeak };
  }

  // A name such as legal_actions is found by its parts, but when it is typed it is looked for whole.
  const NAME = /[a-z]+(?:_[a-z]+)+/g;
  const names = (text) => text.match(NAME) ?? [];
  const pageIndex = new MiniSearch({
    fields: ["title", "page", "text"],
    tokenize: (text) => [...language.wordsOf(text), ...names(text)],
    processTerm: (word) => (language.ignored.has(word) || language.minor.has(word) ? null : language.stem(word)),
    searchOptions: {
      tokenize: (text) => [...language.wordsOf(text.replace(NAME, " ")), ...names(text)],
      boost: { title: 4 },
      combineWith: "AND",
      prefix: (term, at, terms) => at === terms.length - 1 && term.length > 2,
      fuzzy: (term) => term.length > 5 && 1,
    },
  });
  pageIndex.addAll(pages.map((page, id) => ({ id, ...page })));
  const findPages = (question) => pageIndex.search(question).map(({ id }) => pages[id]);

  return { findRules, findPages };
};
