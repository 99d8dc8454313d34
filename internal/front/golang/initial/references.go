package initial

import (
	"cmp"
	"go/ast"
	"go/token"
	"go/types"
	"maps"
	"slices"
	"strings"
)

// unit is a step of initialization: the initializer of some variables, or an init function.
type unit struct {
	order     int
	pkg       *types.Package
	code      ast.Node
	variables []*types.Var
}

// references says which of the user's code names which variables and functions.
type references struct {
	*Program
	units     map[ast.Node]*unit
	functions []*types.Func                 // all but init, in source order
	own       map[*types.Func]*ast.FuncDecl // the same
	methods   map[string][]*types.Func      // by name
	embedded  map[*types.Var]ast.Node       // the go:embed comment of each variable that has one

	named   map[ast.Node][]types.Object
	namedBy map[types.Object][]ast.Node // by units and functions
}

func findReferences(p *Program) *references {
	r := &references{
		Program: p, units: map[ast.Node]*unit{}, own: map[*types.Func]*ast.FuncDecl{}, methods: map[string][]*types.Func{},
		embedded: map[*types.Var]ast.Node{}, named: map[ast.Node][]types.Object{}, namedBy: map[types.Object][]ast.Node{},
	}
	var code []ast.Node
	for _, pkg := range p.Packages {
		for _, initializer := range pkg.Initializers {
			r.units[initializer.Rhs] = &unit{len(r.units), pkg.Types, initializer.Rhs, initializer.Lhs}
			code = append(code, initializer.Rhs)
		}
		for _, file := range pkg.Files {
			for _, decl := range file.Decls {
				if fn, ok := decl.(*ast.FuncDecl); !ok {
					r.noteEmbedded(decl.(*ast.GenDecl))
				} else if fn.Body != nil {
					r.addFunction(pkg.Types, fn)
					code = append(code, fn)
				}
			}
		}
	}
	for _, node := range code {
		for _, object := range r.namedIn(node) {
			r.namedBy[object] = append(r.namedBy[object], node)
		}
	}
	return r
}

func (r *references) addFunction(pkg *types.Package, decl *ast.FuncDecl) {
	if decl.Recv == nil && decl.Name.Name == "init" {
		r.units[decl] = &unit{order: len(r.units), pkg: pkg, code: decl}
		return
	}
	fn := r.Info.Defs[decl.Name].(*types.Func)
	if r.functions, r.own[fn] = append(r.functions, fn), decl; decl.Recv != nil {
		r.methods[fn.Name()] = append(r.methods[fn.Name()], fn)
	}
}

func (r *references) noteEmbedded(decl *ast.GenDecl) {
	for _, spec := range decl.Specs {
		spec, ok := spec.(*ast.ValueSpec)
		if !ok || decl.Tok != token.VAR {
			return
		}
		for _, comment := range cmp.Or(spec.Doc, decl.Doc, new(ast.CommentGroup)).List {
			if strings.HasPrefix(comment.Text, "//go:embed") {
				r.embedded[r.Info.Defs[spec.Names[0]].(*types.Var)] = comment
			}
		}
	}
}

// namedIn lists the package-level variables and the user's functions that some code names.
// A method of an interface or a type parameter stands for all that have its name.
func (r *references) namedIn(code ast.Node) []types.Object {
	list, found := r.named[code]
	if found {
		return list
	}
	if u := r.units[code]; u != nil {
		for _, v := range u.variables {
			list = append(list, v)
		}
	}
	ast.Inspect(code, func(node ast.Node) bool {
		name, _ := node.(*ast.Ident)
		switch object := r.Info.Uses[name].(type) {
		case *types.Var:
			if object.Kind() == types.PackageVar && r.isOwn(object.Pkg()) {
				list = append(list, object)
			}
		case *types.Func:
			if r.own[object.Origin()] != nil {
				list = append(list, object.Origin())
			} else if isAbstract(object) {
				for _, method := range r.methods[object.Name()] {
					list = append(list, method)
				}
			}
		}
		return true
	})
	r.named[code] = list
	return list
}

func (r *references) isOwn(pkg *types.Package) bool {
	return slices.ContainsFunc(r.Packages, func(own Package) bool { return own.Types == pkg })
}

func isAbstract(fn *types.Func) bool {
	receiver := fn.Signature().Recv()
	return receiver != nil && types.IsInterface(receiver.Type())
}

// reach returns the code that the roots can run, without the functions that skip accepts, and the variables that it names.
func (r *references) reach(skip func(*types.Func) bool, roots ...ast.Node) (code []ast.Node, variables []*types.Var) {
	seen := map[types.Object]bool{}
	code = slices.Clone(roots)
	for i := 0; i < len(code); i++ {
		for _, object := range r.namedIn(code[i]) {
			if seen[object] {
				continue
			}
			seen[object] = true
			if fn, ok := object.(*types.Func); !ok {
				variables = append(variables, object.(*types.Var))
			} else if skip == nil || !skip(fn) {
				code = append(code, r.own[fn])
			}
		}
	}
	return code, variables
}

// component returns the variables that initialization connects with v, and the units that name any
// of them, in order. Those units touch nothing else, so they can be run apart from the rest.
func (r *references) component(v *types.Var) (variables []*types.Var, units []*unit) {
	reached, searched := map[types.Object]bool{v: true}, map[ast.Node]bool{}
	variables = []*types.Var{v}
	var down func(code ast.Node)
	down = func(code ast.Node) {
		for _, object := range r.namedIn(code) {
			if reached[object] {
				continue
			}
			if reached[object] = true; r.own[asFunc(object)] != nil {
				down(r.own[asFunc(object)])
			} else {
				variables = append(variables, object.(*types.Var))
			}
		}
	}
	for i := 0; i < len(variables); i++ {
		for users := slices.Clone(r.namedBy[variables[i]]); len(users) > 0; users = users[1:] {
			code := users[0]
			if searched[code] {
				continue
			}
			if searched[code] = true; r.units[code] != nil {
				units = append(units, r.units[code])
				down(code)
			} else {
				users = append(users, r.namedBy[r.Info.Defs[code.(*ast.FuncDecl).Name]]...)
			}
		}
	}
	slices.SortFunc(units, func(a, b *unit) int { return a.order - b.order })
	return variables, units
}

func asFunc(object types.Object) *types.Func {
	fn, _ := object.(*types.Func)
	return fn
}

// laterCode returns the functions that may run after initialization: on the host, and on a device.
// One that nothing calls counts as the host's.
func (r *references) laterCode() (host, device []ast.Node) {
	var entries, roots []ast.Node
	for _, fn := range r.functions {
		if r.IsEntryPoint(fn) {
			entries = append(entries, r.own[fn])
		}
	}
	device, _ = r.reach(nil, entries...)
	called := map[ast.Node]bool{}
	atStart, _ := r.reach(nil, slices.Collect(maps.Keys(r.units))...)
	for _, code := range slices.Concat(atStart, device) {
		called[code] = true
	}
	for _, fn := range r.functions {
		callable := fn.Exported() && (fn.Pkg().Name() != "main" || fn.Signature().Recv() != nil) // by code that is not here
		if !r.IsEntryPoint(fn) && (callable || !called[r.own[fn]]) {
			roots = append(roots, r.own[fn])
		}
	}
	host, _ = r.reach(r.IsEntryPoint, roots...)
	return host, device
}
