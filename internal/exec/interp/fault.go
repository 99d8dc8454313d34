package interp

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/exec/job"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// The checks.
const (
	Bounds    = "bounds"
	Unwritten = "unwritten"
	Undefined = "undefined"
	Division  = "division"
	Barrier   = "barrier"
	Race      = "race"

	Unreachable = "unreachable"
)

// Fault is a check that failed.
type Fault struct {
	diag.Location
	Check      string
	Invocation [3]int
	Reason     string // it names the invocation, and the calls that led there
}

func (f *Fault) Error() string { return f.Reason }

// site is an instruction in one inlined copy of its function.
type site struct {
	inst   ir.ID
	caller uint32 // the index in program.calls of the call that made the copy; zero in the entry point
}

// A site fits in a register.
func (s site) bits() uint64   { return uint64(s.caller)<<32 | uint64(s.inst) }
func siteOf(bits uint64) site { return site{ir.ID(bits), uint32(bits >> 32)} }

// fault ends the group.
func (w *wave) fault(at site, lane int, check, reason string) {
	f := &Fault{w.Source.Locate(at.inst), check, w.places.identify(w.group, w.base+lane), w.places.name(w.group, w.base+lane) + ": " + reason}
	if f.Line == 0 {
		f.Reason += " (" + where(w.Shader, at.inst) + "; compile with -g to see source lines)"
	} else if calls := w.describeCalls(at); calls != "" {
		f.Reason += " (" + calls + ")"
	}
	panic(f)
}

// describeCalls lists those that led to a site, from the innermost out.
func (w *wave) describeCalls(at site) string {
	calls := w.Source.InlinedCalls(at.inst)
	for at.caller != 0 {
		at = w.calls[at.caller]
		calls = append(calls, job.Call{Function: w.Source.Name(w.Module.Arg(at.inst, 0)), Location: w.Source.Locate(at.inst)})
		calls = append(calls, w.Source.InlinedCalls(at.inst)...)
	}
	const mostCalls = 16
	var parts []string
	for _, call := range calls[:min(len(calls), mostCalls)] {
		part := "in " + cmp.Or(call.Function, "a function")
		if call.Line != 0 {
			part += fmt.Sprintf(", called at %s:%d", call.File, call.Line)
		}
		parts = append(parts, part)
	}
	if len(calls) > mostCalls {
		parts = append(parts, fmt.Sprintf("and %d calls more", len(calls)-mostCalls))
	}
	return strings.Join(parts, "; ")
}

// where names an instruction by its line or, failing that, by its function.
func where(s *job.Shader, inst ir.ID) string {
	if at := s.Source.Locate(inst); at.Line != 0 {
		return fmt.Sprintf("at %s:%d", at.File, at.Line)
	}
	text := s.Module.Op(inst).String()
	if number := s.Module.Decoded(inst); number != 0 {
		text = fmt.Sprintf("%%%d = %s", number, text)
	}
	for _, f := range s.Reached {
		holds := func(b ir.Block) bool { return slices.Contains(b.Insts, inst) }
		if name := s.Source.Name(f.ID); name != "" && slices.ContainsFunc(f.Blocks, holds) {
			text += " in " + name
		}
	}
	return "at " + text
}

// describeUndefined says where an undefined value came from, and which check that concerns.
func (w *wave) describeUndefined(blame ir.ID) (check, cause string) {
	op, place := w.Module.Op(blame), " "+where(w.Shader, blame)+","
	in, _ := instructionOf(w.Module, blame)
	_, samples := samplingOf(op)
	switch class := op.Info().Class; {
	case op == grammar.OpVariable || w.Module.IsDebugInfo(blame):
		return Unwritten, "a never-written value of " + cmp.Or(w.Source.Name(blame), "a variable")
	case op == grammar.OpUndef:
		return Unwritten, "a never-written value"
	case samples || class == grammar.ClassDerivative:
		return Undefined, "a derivative in a quad that has diverged or lost a pixel to discard, taken" + place
	case op == grammar.OpImageQuerySizeLod:
		return Undefined, "the size of a mipmap level that is not there, asked for" + place
	case class == grammar.ClassImage:
		return Unwritten, "a texel from outside its image, read" + place
	case op >= grammar.OpGroupNonUniformBallotBitExtract && op <= grammar.OpGroupNonUniformBallotFindMSB:
		return Undefined, "a bit that a ballot does not have, asked for" + place
	case domainOf(in).what != "":
		return Undefined, "the undefined result of " + domainOf(in).what + "," + place
	}
	return Unwritten, "a value from an inactive invocation, read" + place
}
