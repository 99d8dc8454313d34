package relax

import (
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

// This file makes variables, expressions and statements, and replaces expressions.

type (
	expr     = program.Expr
	variable = program.Variable
)

const vec4 = types.Float + 3*types.Row

// add gives the program a variable. It is not yet one of the globals.
func (s *shader) add(v variable) *variable {
	v.Index = uint32(len(s.Variables))
	s.Variables = append(s.Variables, &v)
	return &v
}

// temporary returns a new variable that any function can use. There is no recursion, so a global will do.
func (s *shader) temporary(typ types.Type, pos diag.Pos) expr {
	return named(s.add(variable{Pos: pos, Type: typ, Qualifiers: types.Qualifiers{Storage: types.Global}}), pos)
}

// makePrivate turns an input or an output into a plain global.
func makePrivate(v *variable) {
	v.Builtin, v.Qualifiers = nil, types.Qualifiers{Storage: types.Global, Precision: v.Precision}
}

func named(v *variable, pos diag.Pos) expr {
	return program.NewExpr(program.Var, v.Type, pos).WithRef(v.Index).WithPrecision(v.Precision)
}

func (s *shader) constant(typ types.Type, components ...uint64) expr {
	x := program.NewExpr(program.Constant, typ, 0).WithRef(uint32(len(s.Values)))
	s.Values = append(s.Values, components...)
	return x
}

func zero(typ types.Type, pos diag.Pos) expr {
	return program.NewExpr(program.Zero, typ, pos).WithTraits(program.Spec)
}

func (s *shader) integer(n uint32) expr { return s.constant(types.Int, uint64(n)) }

func (s *shader) vector(x, y, z, w float64) expr {
	float := vec4.Scalar()
	return s.constant(vec4, float.FromFloat(x), float.FromFloat(y), float.FromFloat(z), float.FromFloat(w))
}

func (s *shader) member(object expr, n int) expr {
	m := &s.Members(object.Type)[n]
	return s.Node(program.NewExpr(program.Member, m.Type, object.Pos).WithRef(uint32(n)).WithPrecision(m.Precision), object)
}

func (s *shader) element(array, index expr) expr {
	return s.Node(program.NewExpr(program.Index, s.Types.Element(array.Type), array.Pos).WithPrecision(array.Precision), array, index)
}

func (s *shader) binary(op token.Kind, typ types.Type, left, right expr) expr {
	return s.Node(program.NewExpr(program.Binary, typ, max(left.Pos, right.Pos)).WithOp(op).WithPrecision(types.High), left, right)
}

func (s *shader) assign(target, value expr) expr {
	return s.Node(program.NewExpr(program.Assign, target.Type, target.Pos).WithOp(token.Assign).WithTraits(program.Effects), target, value)
}

func (s *shader) sequence(first, result expr) expr {
	return s.Node(program.NewExpr(program.Sequence, result.Type, result.Pos), first, result)
}

// scaled returns a*factor + b as an int. Constants stay constants, which an array of handles may need.
func (s *shader) scaled(a expr, factor uint32, b expr) expr {
	if b.Type != types.Int && b.Kind != program.Constant {
		b = s.Node(program.NewExpr(program.Convert, types.Int, b.Pos), b)
	} else if b.Kind == program.Constant {
		b = s.integer(uint32(s.Values[b.Ref]))
	}
	switch {
	case a.Kind == program.Constant && b.Kind == program.Constant:
		return s.integer(uint32(s.Values[a.Ref])*factor + uint32(s.Values[b.Ref]))
	case a.Kind == program.Constant && s.Values[a.Ref] == 0:
		return b
	case factor != 1:
		a = s.binary(token.Mul, types.Int, a, s.integer(factor))
	}
	return s.binary(token.Add, types.Int, a, b)
}

func evaluate(x expr) program.Stmt { return program.Stmt{Kind: program.Evaluate, Pos: x.Pos, Expr: x} }

func (s *shader) block(pos diag.Pos, children ...program.Stmt) program.Stmt {
	block := program.Stmt{Kind: program.Block, Pos: pos, First: uint32(len(s.Stmts)), Count: uint32(len(children))}
	s.Stmts = append(s.Stmts, children...)
	return block
}

func (s *shader) eachStatement(visit func(*program.Stmt)) {
	for i := range s.Stmts {
		visit(&s.Stmts[i])
	}
	for _, f := range s.Functions {
		visit(&f.Body)
	}
}

// eachRoot visits the expressions that are no operand of another.
func (s *shader) eachRoot(visit func(*expr)) {
	s.eachStatement(func(statement *program.Stmt) { visit(&statement.Expr) })
	for _, v := range s.Variables {
		visit(&v.Init)
	}
}

// rewrite replaces expressions from the outside in, and goes on in the operands of each
// replacement. Operands may be shared, so none is changed in place.
func (s *shader) rewrite(replace func(expr) expr) {
	var walk func(x expr) expr
	walk = func(x expr) expr {
		x = replace(x)
		var operands []expr
		for i := range int(x.Count) {
			old := *s.Operand(&x, i)
			if operand := walk(old); operand != old {
				if operands == nil {
					operands = slices.Clone(s.Operands(&x))
				}
				operands[i] = operand
			}
		}
		if operands == nil {
			return x
		}
		return s.Node(x, operands...)
	}
	s.eachRoot(func(x *expr) { *x = walk(*x) })
}

// substitute makes an expression stand for a variable. It must name no variable that has a substitute.
func (s *shader) substitute(v *variable, x expr) {
	if missing := len(s.Variables) - len(s.substitutes); missing > 0 {
		s.substitutes = append(s.substitutes, make([]expr, missing)...)
	}
	s.substitutes[v.Index] = x
}

func (s *shader) hasSubstitute(index uint32) bool {
	return int(index) < len(s.substitutes) && s.substitutes[index].Kind != program.NoExpr
}

func (s *shader) applySubstitutes() {
	apply := func(x *expr) {
		if x.Kind == program.Var && s.hasSubstitute(x.Ref) {
			pos := x.Pos
			*x = s.substitutes[x.Ref]
			x.Pos = pos
		}
	}
	for i := range s.Exprs {
		apply(&s.Exprs[i])
	}
	s.eachRoot(apply)
}

// reach returns how many elements of an array the shader can get at, and whether it only ever indexes it.
func (s *shader) reach(v *variable) (length uint32, onlyIndexed bool) {
	whole, uses := s.Types.Length(v.Type).Value, 0
	s.rewrite(func(x expr) expr {
		if x.Kind == program.Var && x.Ref == v.Index {
			uses++
		} else if x.Kind == program.Index && s.Operand(&x, 0).Kind == program.Var && s.Operand(&x, 0).Ref == v.Index {
			uses--
			if index := s.Operand(&x, 1); index.Kind == program.Constant {
				length = max(length, uint32(s.Values[index.Ref])+1)
			} else {
				length = whole
			}
		}
		return x
	})
	if uses > 0 {
		return whole, false
	}
	return max(length, 1), true
}

// lengthen gives an array the type that it has in another stage, where it is longer.
func (s *shader) lengthen(v *variable, typ types.Type) {
	if _, onlyIndexed := s.reach(v); !onlyIndexed {
		s.List.Errorf(v.Pos, "'%s' is used as a whole, so it must have the length that another stage gives it", v.Name)
	}
	v.Type = typ
}

func (s *shader) withLength(array types.Type, length uint32) types.Type {
	return s.Types.ArrayOf(s.Types.Element(array), types.Size{Value: length})
}
