package golang

import (
	"go/ast"
	"go/types"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
)

func (p *program) reportTypeError(err types.Error, syntax []*ast.File) {
	if p.messages.Full() || strings.Contains(err.Msg, "missing function body") {
		return // a function with no body comes from a library
	}
	if detail, continues := strings.CutPrefix(err.Msg, "\t"); continues {
		p.messages.Notef(diag.Pos(err.Pos), "%s", detail)
		return
	}
	p.messages.ErrorAt(blamed(err, syntax), "%s", shortenUnions(strings.ReplaceAll(err.Msg, "\n\t", "; ")))
}

// blamed returns the text that a type error is about: the longest expression that starts at its
// position and that its message quotes, or else the token there.
func blamed(err types.Error, syntax []*ast.File) span {
	found := span{Start: diag.Pos(err.Pos)}
	for _, file := range syntax {
		ast.Inspect(file, func(node ast.Node) bool {
			if node == nil || found.End != 0 || err.Pos < node.Pos() || err.Pos >= node.End() {
				return false
			}
			if e, ok := node.(ast.Expr); ok && e.Pos() == err.Pos && int(e.End()-e.Pos()) < 4*len(err.Msg) && strings.Contains(err.Msg, types.ExprString(e)) {
				found.End = diag.Pos(e.End())
			}
			return true
		})
	}
	return found
}

// shortenUnions drops the list of types from a message about one of gpu's constraints, which has a name.
func shortenUnions(message string) string {
	head, rest, found := strings.Cut(message, " does not satisfy gpu.")
	if name, _, _ := strings.Cut(rest, " "); found {
		return head + " does not satisfy gpu." + name + constraintHint(name)
	}
	return strings.ReplaceAll(message, strconv.Quote(gpuPath), "gpu")
}

func constraintHint(name string) string {
	switch name {
	case "Float":
		return ", which is float32 or a vector of it"
	case "Signed":
		return ", which is float32, int32, int or a vector of signed numbers"
	case "Integer":
		return ", which is int32, uint32, int or uint"
	case "Number":
		return ", which is a 32-bit number, int, uint or a vector"
	}
	return ""
}
