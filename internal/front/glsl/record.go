package glsl

import (
	"context"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front"
	"github.com/goshade/goshade/internal/front/glsl/check"
	"github.com/goshade/goshade/internal/front/glsl/indexer"
	"github.com/goshade/goshade/internal/front/glsl/preprocess"
	"github.com/goshade/goshade/internal/front/index"
)

// Index implements front.Indexer.
func (f *Frontend) Index() *index.Index {
	if !f.record.checked { // the built-ins, the macros and the includes are known even so
		empty := *f.source
		empty.Tokens, empty.Directives = empty.Tokens[len(empty.Tokens)-1:], nil
		f.checker.Check(context.Background(), &empty, check.Options{Header: true}, &f.checked, new(diag.List))
	}
	return indexer.Build(f.source, &f.record.macros, &f.checker, &f.record.names)
}

// record is what the steps keep for an editor, if the unit asks for that.
type record struct {
	macros  preprocess.Record
	names   check.Record
	checked bool // the checker has run, so its program is of this source
}

// start empties the record, and returns the part for the preprocessor to fill, or nil.
func (r *record) start(unit *front.Unit) *preprocess.Record {
	if !unit.Indexing {
		return nil
	}
	r.macros.Reset()
	r.names.Reset()
	r.checked = false
	return &r.macros
}

// forChecker returns the part for the checker to fill, or nil.
func (r *record) forChecker(unit *front.Unit) *check.Record {
	if r.checked = unit.Indexing; !r.checked {
		return nil
	}
	return &r.names
}
