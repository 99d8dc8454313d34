package uniformity

import (
	"slices"

	"github.com/goshade/goshade/internal/front/wgsl/builtin"
	"github.com/goshade/goshade/internal/front/wgsl/program"
	"github.com/goshade/goshade/internal/front/wgsl/syntax"
)

// mostNotes is how many calls, and how many conditions, a message shows.
const mostNotes = 6

// report explains why a requirement fails, from the built-in function back to the source that varies.
func (a *Analyzer) report(index int32, source node) {
	var calls []*requirement // from the outermost inwards
	for ; index >= 0; index = a.requirements[index].inner {
		calls = append(calls, &a.requirements[index])
	}
	origin := calls[len(calls)-1]
	if origin.reported {
		return
	}
	origin.reported = true
	a.headline(origin)
	for _, r := range slices.Backward(calls[:min(len(calls)-1, mostNotes)]) {
		if r.at == r.callee {
			a.notef(r.at, "so this call of '%s' must be in uniform control flow", a.NameOf(r.callee))
		} else {
			a.notef(r.at, "so this argument of '%s' must be uniform", a.NameOf(r.callee))
		}
	}
	var conditions []syntax.ID // from the source outwards
	for n := a.vertices[source].reached; n != 0; n = a.vertices[n].reached {
		if at := a.vertices[n].at; at != 0 && len(conditions) < mostNotes {
			conditions = append(conditions, at)
		}
	}
	for _, condition := range slices.Backward(conditions) {
		a.notef(condition, "control flow depends on this condition")
	}
	a.explainSource(a.vertices[source].at)
	if flags := a.Overload(origin.callee).Flags; flags&builtin.Derivative != 0 && origin.severity == program.Error {
		a.notef(origin.at, "move the call out of the branch, or allow it with 'diagnostic(off, derivative_uniformity);'")
	}
}

func (a *Analyzer) notef(at syntax.ID, format string, args ...any) {
	a.messages.NoteAt(a.Range(at), format, args...)
}

func (a *Analyzer) headline(r *requirement) {
	add, format := a.messages.ErrorAt, "'%s' must be called from uniform control flow"
	if r.severity != program.Error {
		add = a.messages.WarnAt
	}
	if r.at != r.callee {
		format = "this argument of '%s' must be uniform"
	}
	add(a.Range(r.at), format, a.NameOf(r.callee))
}

func (a *Analyzer) explainSource(at syntax.ID) {
	switch n := a.Node(at); n.Kind {
	case syntax.Param:
		a.notef(at, "the input '%s' can differ between invocations", a.NameOf(at))
	case syntax.Call:
		a.notef(at, "what '%s' gives can differ between invocations", a.NameOf(n.A))
	default:
		a.notef(at, "'%s' can be written, so reading it can give invocations different values", a.NameOf(a.Info(at).Root))
	}
}
