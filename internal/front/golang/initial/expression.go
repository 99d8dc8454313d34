package initial

import (
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"
)

// As in the Go compiler, an expression's calls and logical operators run first, from left to
// right, and only then are its variables read.

func (f *frame) prepare(list ...ast.Expr) {
	for _, whole := range list {
		if _, isName := whole.(*ast.Ident); isName {
			continue
		}
		for _, e := range f.orderedIn(whole) {
			if logical, ok := e.(*ast.BinaryExpr); !ok {
				f.prepared[e] = f.call(e.(*ast.CallExpr))
			} else if left := f.holds(logical.X); left == (logical.Op == token.LOR) {
				f.prepared[e] = []Value{boolean(left)}
			} else {
				f.prepared[e] = f.values(logical.Y)
			}
		}
	}
}

// orderedIn lists the outermost calls and logical operators of an expression.
func (e *Evaluator) orderedIn(whole ast.Expr) []ast.Expr {
	list, found := e.ordered[whole]
	if found {
		return list
	}
	ast.Inspect(whole, func(node ast.Node) bool {
		expr, isExpr := node.(ast.Expr)
		if !isExpr || e.Info.Types[expr].Value != nil || e.Info.Types[expr].IsType() {
			return false
		}
		switch n := node.(type) {
		case *ast.FuncLit:
			return false
		case *ast.CallExpr:
			if e.Info.Types[n.Fun].IsType() {
				return true
			}
		case *ast.BinaryExpr:
			if n.Op != token.LAND && n.Op != token.LOR {
				return true
			}
		default:
			return true
		}
		list = append(list, expr)
		return false
	})
	e.ordered[whole] = list
	return list
}

// values evaluates a list of expressions, or one call with several results.
func (f *frame) values(list ...ast.Expr) []Value {
	f.prepare(list...)
	return f.read(list)
}

// read is values for expressions that have been prepared.
func (f *frame) read(list []ast.Expr) (values []Value) {
	for _, e := range list {
		if results, ready := f.prepared[ast.Unparen(e)]; ready {
			values = append(values, results...)
		} else {
			values = append(values, f.load(f.place(e)))
		}
	}
	return values
}

func (f *frame) holds(e ast.Expr) bool {
	f.prepare(e)
	return f.place(e).Bits != 0
}

func (f *frame) typeOf(e ast.Expr) types.Type {
	return f.bindings.Apply(types.Default(f.staticType(e)))
}

func (f *frame) basicOf(e ast.Expr) *types.Basic {
	t, ok := f.typeOf(e).Underlying().(*types.Basic)
	if !ok || t.Info()&types.IsComplex != 0 || t.Kind() == types.UnsafePointer {
		f.unsupported(e)
	}
	return t
}

// place evaluates an expression that has been prepared. For a variable or a part of one, it gives that memory itself.
func (f *frame) place(e ast.Expr) *Value {
	f.spend(1)
	if name, ok := e.(*ast.Ident); ok {
		if v, ok := f.Info.Uses[name].(*types.Var); ok {
			return f.variable(v, name)
		}
	}
	switch about := f.Info.Types[e]; {
	case about.Value != nil:
		return f.constant(e, about.Value)
	case about.IsNil():
		return new(Value)
	}
	switch e := e.(type) {
	case *ast.ParenExpr:
		return f.place(e.X)
	case *ast.SelectorExpr:
		if selection := f.Info.Selections[e]; selection == nil {
			return f.place(e.Sel)
		} else if selection.Kind() == types.FieldVal {
			v, _ := f.follow(f.place(e.X), f.typeOf(e.X), selection.Index())
			return v
		}
	case *ast.IndexExpr:
		if _, instantiates := calledObject(f.Info, e).(*types.Func); !instantiates {
			return f.index(e)
		}
	case *ast.StarExpr:
		return f.dereference(f.place(e.X))
	case *ast.SliceExpr:
		return new(f.slice(e))
	case *ast.UnaryExpr:
		return new(f.unary(e))
	case *ast.BinaryExpr:
		if e.Op == token.LAND || e.Op == token.LOR {
			return &f.prepared[e][0]
		}
		return new(f.binary(e))
	case *ast.CompositeLit:
		return new(f.literal(e))
	case *ast.CallExpr:
		if results, ready := f.prepared[e]; ready {
			return &results[0]
		}
		return new(f.convert(f.load(f.place(e.Args[0])), f.typeOf(e.Args[0]), f.typeOf(e), e))
	}
	return &Value{Func: f.function(e)}
}

func (f *frame) constant(e ast.Expr, exact constant.Value) *Value {
	if v := f.constants[e]; v != nil {
		return v
	}
	var v Value
	f.requireHostValue(e)
	switch t := f.basicOf(e); {
	case t.Info()&types.IsBoolean != 0:
		v = boolean(constant.BoolVal(exact))
	case t.Info()&types.IsString != 0:
		v.Text = constant.StringVal(exact)
	case t.Kind() == types.Float32:
		x, _ := constant.Float32Val(constant.ToFloat(exact))
		v = Float(float64(x + 0)) // Go's constants have no negative zero
	case isFloat(t):
		x, _ := constant.Float64Val(constant.ToFloat(exact))
		v = Float(x + 0)
	case isSigned(t):
		n, _ := constant.Int64Val(constant.ToInt(exact))
		v.Bits = uint64(n)
	default:
		v.Bits, _ = constant.Uint64Val(constant.ToInt(exact))
	}
	if f.bindings == nil { // or else its type may differ from one instance to the next
		f.constants[e] = &v
	}
	return &v
}

func (f *frame) variable(v *types.Var, name *ast.Ident) *Value {
	storage := f.variables[v]
	if v.Kind() == types.PackageVar {
		storage = f.globals[v]
	}
	if storage == nil {
		f.stop(name, "the value of this variable is not known at compile time")
	}
	return known(storage)
}

func (f *frame) dereference(pointer *Value) *Value {
	f.require(pointer.Target != nil, "nil pointer dereference")
	return known(pointer.Target)
}

// follow selects one field after another, through any pointers.
func (f *frame) follow(v *Value, t types.Type, path []int) (*Value, types.Type) {
	for _, index := range path {
		if pointer, ok := t.Underlying().(*types.Pointer); ok {
			v, t = f.dereference(v), pointer.Elem()
		}
		v, t = known(&v.Parts[index]), t.Underlying().(*types.Struct).Field(index).Type()
	}
	return v, t
}

// elements returns the memory of an array, a slice, or the array that a pointer points to.
func (f *frame) elements(e ast.Expr) []Value {
	switch f.typeOf(e).Underlying().(type) {
	case *types.Pointer:
		return f.dereference(f.place(e)).Parts
	case *types.Array, *types.Slice:
		return f.place(e).Parts
	}
	f.unsupported(e)
	return nil
}

func (f *frame) index(e *ast.IndexExpr) *Value {
	if isString(f.typeOf(e.X)) {
		text, i := f.place(e.X).Text, f.place(e.Index).Bits
		f.require(i < uint64(len(text)), "index out of range")
		return &Value{Bits: uint64(text[i])}
	}
	elements, i := f.elements(e.X), f.place(e.Index).Bits
	f.require(i < uint64(len(elements)), "index out of range")
	return known(&elements[i])
}

func (f *frame) slice(e *ast.SliceExpr) Value {
	var v Value
	if t := f.typeOf(e.X); isString(t) {
		v.Text = f.place(e.X).Text
	} else if _, isSlice := t.Underlying().(*types.Slice); isSlice {
		v = *f.place(e.X)
	} else {
		v.Parts = f.elements(e.X)
	}
	capacity := uint64(len(v.Text) + cap(v.Parts))
	bounds := [...]uint64{0, uint64(len(v.Text) + len(v.Parts)), capacity, capacity}
	for i, bound := range [...]ast.Expr{e.Low, e.High, e.Max} {
		if bound != nil {
			bounds[i] = f.place(bound).Bits
		}
	}
	if f.require(slices.IsSorted(bounds[:]), "slice bounds out of range"); v.Text != "" {
		return Value{Text: v.Text[bounds[0]:bounds[1]]}
	}
	v.Parts = v.Parts[bounds[0]:bounds[1]:bounds[2]]
	return v
}

func (f *frame) literal(e *ast.CompositeLit) Value {
	t := f.typeOf(e).Underlying()
	if pointer, ok := t.(*types.Pointer); ok { // an element that stands for &T{...}
		return Value{Target: new(f.composite(e, pointer.Elem().Underlying()))}
	}
	return f.composite(e, t)
}

func (f *frame) composite(e *ast.CompositeLit, t types.Type) Value {
	if _, isMap := t.(*types.Map); isMap {
		f.stop(e, "maps are not made at compile time")
	}
	v, next := f.zero(t), 0
	if !v.owns {
		v.Parts = []Value{}
	}
	for _, element := range e.Elts {
		if pair, keyed := element.(*ast.KeyValueExpr); keyed {
			next, element = KeyIndex(f.Info, t, pair.Key), pair.Value
		}
		if next >= len(v.Parts) {
			v.Parts = append(v.Parts, f.zeros(t.(*types.Slice).Elem(), next+1-len(v.Parts))...)
		}
		v.Parts[next] = f.load(f.place(element))
		next++
	}
	v.Parts = slices.Clip(v.Parts)
	return v
}

// KeyIndex returns which field or element of t a key in a literal names.
func KeyIndex(info *types.Info, t types.Type, key ast.Expr) int {
	const beyondAnyArray = 1 << 30 // and far from overflowing
	if _, isStruct := t.Underlying().(*types.Struct); !isStruct {
		index, _ := constant.Int64Val(constant.ToInt(info.Types[key].Value))
		return int(min(index, beyondAnyArray))
	}
	field := info.Uses[key.(*ast.Ident)]
	_, path, _ := types.LookupFieldOrMethod(t.Underlying(), false, field.Pkg(), field.Name())
	return path[0]
}
