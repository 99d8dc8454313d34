package initial

import (
	"go/ast"
	"go/token"
	"go/types"
)

// Initialization runs as on the host, where uint has 64 bits, but math/bits was checked as a shader sees it.

func isInBits(object types.Object) bool {
	return object != nil && object.Pkg() != nil && object.Pkg().Path() == "math/bits"
}

// onHost returns the function of math/bits that does what fn does where uint has 64 bits, and any other function itself.
func onHost(fn *types.Func) *types.Func {
	if isInBits(fn) {
		if wide, ok := fn.Pkg().Scope().Lookup(fn.Name() + "64").(*types.Func); ok {
			return wide
		}
	}
	return fn
}

// requireHostValue stops at a constant that depends on bits.UintSize. It has the device's value, which does not go with onHost's functions.
func (f *frame) requireHostValue(e ast.Expr) {
	if f.wordSized == nil {
		f.findWordSized()
	}
	if len(f.wordSized) > 0 && f.namesWordSized(e) {
		f.stop(e, "this depends on bits.UintSize, which is 32 in a shader but 64 on the host; use a sized function, such as bits.Reverse32")
	}
}

// findWordSized finds bits.UintSize, if the program names it, and the constants that are declared in terms of it.
func (e *Evaluator) findWordSized() {
	e.wordSized = map[types.Object]bool{}
	definitions := map[types.Object]ast.Expr{}
	for _, pkg := range e.Packages {
		for _, file := range pkg.Files {
			ast.Inspect(file, func(node ast.Node) bool {
				if decl, ok := node.(*ast.GenDecl); ok && decl.Tok == token.CONST {
					e.addDefinitions(definitions, decl)
				} else if name, ok := node.(*ast.Ident); ok && name.Name == "UintSize" && isInBits(e.Info.Uses[name]) {
					e.wordSized[e.Info.Uses[name]] = true
				}
				return true
			})
		}
	}
	for found := 0; found < len(e.wordSized); {
		found = len(e.wordSized)
		for object, definition := range definitions {
			if e.namesWordSized(definition) {
				e.wordSized[object] = true
			}
		}
	}
}

func (e *Evaluator) addDefinitions(definitions map[types.Object]ast.Expr, decl *ast.GenDecl) {
	var values []ast.Expr
	for _, spec := range decl.Specs {
		spec := spec.(*ast.ValueSpec)
		if spec.Values != nil { // or else it repeats those before
			values = spec.Values
		}
		for i, name := range spec.Names {
			definitions[e.Info.Defs[name]] = values[i]
		}
	}
}

func (e *Evaluator) namesWordSized(expr ast.Expr) (found bool) {
	for node := range ast.Preorder(expr) {
		name, ok := node.(*ast.Ident)
		found = found || ok && e.wordSized[e.Info.Uses[name]]
	}
	return found
}
