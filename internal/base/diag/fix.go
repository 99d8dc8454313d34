package diag

import "iter"

// Fix is an edit that would mend what a message is about, for an editor to offer.
type Fix struct {
	Title string // as in "Change to 'normalize'"
	Range Range  // what to replace; to insert, let Start equal End
	Text  string
}

// Offer attaches a fix to the last error or warning.
func (l *List) Offer(fix Fix) {
	if m := l.lastProblem(); m != nil {
		m.Fix = &fix
	}
}

// DidYouMean completes the last error or warning, which is about a misspelt name at a range. If a
// candidate is near, the message proposes it, and offers the replacement as a fix.
func (l *List) DidYouMean(at Range, name string, candidates iter.Seq[string]) {
	m := l.lastProblem()
	if m == nil {
		return
	}
	if closest := Closest(name, candidates); closest != "" {
		m.Text += proposal(closest)
		m.Fix = &Fix{"Change to '" + closest + "'", at, closest}
	}
}

// lastProblem returns the last error or warning, or nil if that was dropped.
func (l *List) lastProblem() *Message {
	for i := len(l.Messages) - 1; i >= 0 && !l.dropping; i-- {
		if l.Messages[i].Severity != Note {
			return &l.Messages[i]
		}
	}
	return nil
}
