// Types students' entries into the page's Attempt, key by key. JSON in on stdin, and out on stdout.

import { json } from "node:stream/consumers";
import { Attempt } from "../../templates/scripts/practice/attempt.js";
import { listProblems } from "../../templates/scripts/practice/problem.js";

const { data, students } = await json(process.stdin);
const problems = listProblems(data);

function typeEntries({ problemIndex, fields, entries }) {
  const attempt = new Attempt(problems[problemIndex].load(), fields);
  let gradedDraftCount = 0;
  for (const [key, text] of Object.entries(entries)) {
    for (let length = 1; length <= text.length; length++) {
      attempt.editDraft(key, text.slice(0, length));
      if (attempt.getVerdict(key) || attempt.getOutcome().status === "solved") gradedDraftCount++;
    }
    attempt.commitDraft(key);
  }
  const verdicts = Object.keys(entries).map((key) => {
    const { kind, origin = null, mistakes = [] } = attempt.getVerdict(key);
    return [key, { kind, origin, mistakes }];
  });
  const isSolved = attempt.getOutcome().status === "solved";
  return { verdicts: Object.fromEntries(verdicts), isSolved, gradedDraftCount };
}

console.log(JSON.stringify(students.map(typeEntries)));
