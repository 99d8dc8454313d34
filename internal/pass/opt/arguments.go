package opt

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// argumentRemover removes the parameters that a function never uses, and the arguments for them.
// An image that was only passed is then unused, and can go like any other.
type argumentRemover struct {
	*editor
	sites   map[*function][]callSite
	fixed   map[*function]bool // its type must stay
	changed map[*function]bool // it has lost an argument of some call
	used    ir.Table[bool]
}

type callSite struct {
	call   ir.ID
	caller *function
}

// removeUnreadArguments goes from callees to callers. It calls settle on a function that
// passes less than before, so that what computed the arguments goes, and perhaps a parameter too.
func removeUnreadArguments(e *editor, settle func()) (changed bool) {
	order := e.calls.order
	if !slices.ContainsFunc(order, func(fn *function) bool { return fn.needed && len(fn.Params) > 0 }) ||
		slices.ContainsFunc(order, func(fn *function) bool { return fn.recursive }) {
		return false
	}
	r := argumentRemover{editor: e, sites: map[*function][]callSite{}, fixed: map[*function]bool{}, changed: map[*function]bool{}}
	for i := range e.calls.functions {
		r.findSites(&e.calls.functions[i])
	}
	for _, fn := range order {
		if !fn.needed {
			continue
		}
		if r.changed[fn] && e.enter(fn.Function) {
			settle()
		}
		if !fn.entry && !r.fixed[fn] && !e.has(fn.ID, exposed) {
			changed = r.trim(fn) || changed
		}
	}
	return changed
}

func (r *argumentRemover) findSites(caller *function) {
	for _, block := range caller.Blocks {
		for _, id := range block.Insts {
			for _, ref := range r.m.Refs(id) {
				if r.m.Op(ref) != grammar.OpFunction {
					continue
				}
				if callee := r.calls.node(ref); r.m.Op(id) == grammar.OpFunctionCall {
					r.sites[callee] = append(r.sites[callee], callSite{id, caller})
				} else { // a callback, as cooperative matrices have
					r.fixed[callee] = true
				}
			}
		}
	}
}

func (r *argumentRemover) trim(fn *function) bool {
	m := r.m
	r.findUses(fn)
	unused := func(param ir.ID) bool { return !r.used.Get(param) }
	if !slices.ContainsFunc(fn.Params, unused) {
		return false
	}
	// keep returns the first word, and of the others those that stand for a parameter in use.
	keep := func(words []ir.Word) []ir.Word {
		kept := []ir.Word{words[0]}
		for i, param := range fn.Params {
			if !unused(param) {
				kept = append(kept, words[1+i])
			}
		}
		return kept
	}
	for _, site := range r.sites[fn] {
		m.Define(site.call, grammar.OpFunctionCall, m.Type(site.call), keep(m.Args(site.call))...)
		r.changed[site.caller] = true
	}
	typ := m.Intern(grammar.OpTypeFunction, 0, keep(m.Args(m.Arg(fn.ID, 1)))...)
	m.Args(fn.ID)[1] = typ
	for _, block := range fn.Blocks {
		for _, id := range block.Insts {
			if r.debug.is(id) {
				r.debug.forget(id, func(operand ir.ID) bool { return m.Op(operand) == grammar.OpFunctionParameter && unused(operand) })
			}
		}
	}
	fn.Params = slices.DeleteFunc(slices.Clone(fn.Params), unused)
	return true
}

func (r *argumentRemover) findUses(fn *function) {
	for _, block := range fn.Blocks {
		for _, id := range block.Insts {
			r.m.ResolveOperands(id)
			for _, ref := range r.m.Refs(id) {
				if r.m.Op(ref) == grammar.OpFunctionParameter && !r.debug.is(id) {
					r.used.Set(ref, true)
				}
			}
		}
	}
}
