package diag

import "iter"

// longestCompared bounds the cost of a suggestion; nobody types a longer name.
const longestCompared = 64

// Closest returns the candidate that name is most likely a misspelling of, or "" if none is near.
// Of equally near ones it returns the first in alphabetical order, so the order of candidates does not matter.
func Closest(name string, candidates iter.Seq[string]) string {
	if len(name) > longestCompared {
		return ""
	}
	best, limit := "", min(len(name)/3, 4)*editCost+caseCost
	for candidate := range candidates {
		gap := max(len(name)-len(candidate), len(candidate)-len(name))
		if gap*editCost > limit || len(candidate) > longestCompared || candidate == name || candidate == "" {
			continue
		}
		if d := distance(name, candidate); d < limit || d == limit && (best == "" || candidate < best) {
			best, limit = candidate, d
		}
	}
	return best
}

// A letter in the wrong case is a smaller slip than a wrong letter.
const (
	caseCost = 1
	editCost = 3
)

// distance is the cost of the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	var rows [3][longestCompared + 1]int
	older, previous, current := &rows[0], &rows[1], &rows[2]
	for j := range len(b) + 1 {
		previous[j] = j * editCost
	}
	for i := range len(a) {
		current[0] = (i + 1) * editCost
		for j := range len(b) {
			cost := min(previous[j]+replacementCost(a[i], b[j]), previous[j+1]+editCost, current[j]+editCost)
			if i > 0 && j > 0 && a[i] == b[j-1] && a[i-1] == b[j] {
				cost = min(cost, older[j-1]+editCost)
			}
			current[j+1] = cost
		}
		older, previous, current = previous, current, older
	}
	return previous[len(b)]
}

func replacementCost(a, b byte) int {
	const caseBit = 'a' - 'A'
	switch {
	case a == b:
		return 0
	case a^b == caseBit && a|caseBit >= 'a' && a|caseBit <= 'z':
		return caseCost
	}
	return editCost
}

// Suggest returns the end of a message that proposes the closest candidate, or "" if none is near.
// For a name in source text, use [List.DidYouMean], which offers a fix too.
func Suggest(name string, candidates iter.Seq[string]) string {
	if closest := Closest(name, candidates); closest != "" {
		return proposal(closest)
	}
	return ""
}

func proposal(name string) string { return "; did you mean '" + name + "'?" }
