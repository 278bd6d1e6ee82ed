// Turns a sentence into the terms that are searched for, as in rainforest/_search/language.py.
"use strict";
window.RainforestLanguage = (data) => {
  const ignored = new Set(data.ignored);
  const meanings = new Map(Object.entries(data.meanings));
  const endings = data.endings.map(([ending, replacement]) => [new RegExp(ending), replacement]);
  const negation = new RegExp(data.negation, "g");
  const stems = new Map();

  const wordsOf = (text) => text.toLowerCase().replace(negation, "not").match(/[a-z0-9]+/g) ?? [];

  function stem(word) {
    if (!stems.has(word)) stems.set(word, endings.reduce((rest, rule) => rest.replace(...rule), word));
    return stems.get(word);
  }

  function terms(words) {
    const stemmed = words.map(stem);
    const found = [];
    const row = [];
    words.forEach((word, at) => {
      const meant = [];
      for (let end = Math.min(words.length, at + data.longestPhrase); end > at + 1; end--) {
        meant.push(...(meanings.get(stemmed.slice(at, end).join(" ")) ?? []));
      }
      if (!ignored.has(word)) {
        const own = meanings.get(stemmed[at]) ?? [];
        meant.push(...own);
        found.push(stemmed[at]);
        row.push(own[0] ?? stemmed[at]);
      }
      found.push(...new Set(meant));
    });
    return [...found, ...row.slice(1).map((second, at) => `${row[at]}+${second}`)];
  }

  function nearWords(word) {
    const letters = [..."abcdefghijklmnopqrstuvwxyz"];
    const cuts = Array.from({ length: word.length + 1 }, (_, at) => [word.slice(0, at), word.slice(at)]);
    const swaps = cuts.map(([head, tail]) => head + tail.slice(1, 2) + tail.slice(0, 1) + tail.slice(2));
    if (word.length <= data.shortWord) return swaps;
    return [
      ...swaps,
      ...cuts.flatMap(([head, tail]) => letters.map((letter) => head + letter + tail)),
      ...cuts.map(([head, tail]) => head + tail.slice(1)),
      ...cuts.flatMap(([head, tail]) => letters.map((letter) => head + letter + tail.slice(1))),
    ];
  }

  // `known` has the stems that can be found, each with how often it is used.
  function correctTypos(words, known) {
    const uses = (word) => known.get(stem(word)) ?? 0;
    return words.map((word, at) => {
      if (uses(word) || /\d/.test(word)) return word;
      let guesses = [];
      if (at === words.length - 1 && word.length > 2) {
        guesses = [...known.keys()].filter((each) => each.startsWith(word));
      }
      if (!guesses.length && word.length <= data.longestWord) {
        guesses = nearWords(word).filter((each) => each[0] === word[0] && uses(each));
      }
      return guesses.reduce((best, each) => (uses(each) > uses(best) ? each : best), guesses[0] ?? word);
    });
  }

  return { ignored, minor: new Set(data.minor), meanings, wordsOf, stem, terms, correctTypos };
};
