package check

import (
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
)

var loneSemicolons = &need{Desktop: 460, Or: forSPIRV}

func (c *Checker) declaration(d *syntax.Decl) {
	if d.Attributes != nil && d.Kind != syntax.Function {
		c.errorf(d.Pos, "this declaration cannot have attributes")
	}
	switch global := c.atGlobalScope(); {
	case d.Kind == syntax.Variables:
		c.variablesDeclaration(d)
	case d.Kind == syntax.Function:
		c.functionDeclaration(d)
	case d.Kind == syntax.DefaultPrecision:
		c.defaultPrecision(d)
	case d.Kind == syntax.Requalify && d.Names != nil:
		c.requalify(d)
	case d.Kind == syntax.BadDecl:
	case d.Kind == syntax.EmptyDecl:
		if c.IsES() {
			c.require(loneSemicolons, d.Pos, "a lone ';' outside functions")
		}
	case !global:
		c.errorf(d.Pos, "this declaration cannot stand inside a function")
	case d.Kind == syntax.Block:
		c.blockDeclaration(d)
	case d.Kind == syntax.Requalify:
		c.defaultDeclaration(d)
	case d.Kind == syntax.ExecutionMode:
		c.intrinsicMode(&d.Qualifiers[0])
	}
}

func (c *Checker) blankVariable() *program.Variable {
	v := c.variables.New()
	v.Index, c.Variables = uint32(len(c.Variables)), append(c.Variables, v)
	return v
}

func (c *Checker) newVariable(model program.Variable) *program.Variable {
	v := c.blankVariable()
	model.Index = v.Index
	*v = model
	return v
}

func (c *Checker) variablesDeclaration(d *syntax.Decl) {
	var q types.Qualifiers
	if c.atGlobalScope() {
		q = c.globalQualifiers(d, onVariable)
	} else if d.Qualifiers != nil {
		if q = c.words(d.Qualifiers); q.Storage != types.Temporary {
			c.errorf(d.Pos, "a local variable cannot have a storage qualifier other than const")
			q.Storage = types.Temporary
		}
		c.qualifyFurther(&q, d.Qualifiers, onVariable)
	}
	base := c.typeOf(&d.Type)
	if len(d.Names) == 0 {
		c.namelessDeclaration(d, &q, base)
	}
	for i := range d.Names {
		name := &d.Names[i]
		typ := c.arrayOf(base, name.Dims)
		v := c.blankVariable()
		v.Name, v.Pos, v.Type, v.Qualifiers = c.text(name.Name), name.Pos, typ, q
		if v.Type == types.Void {
			v.Type = c.errorf(name.Pos, "the variable '%s' cannot be void", v.Name).Type
		}
		if strings.HasPrefix(v.Name, "gl_") && c.redeclareBuiltin(name, v) || v.Type.IsArray() && c.redeclareArray(name, v) {
			continue
		}
		v.Precision = c.precisionOf(v.Type, q.Precision, name.Pos)
		c.initialize(v, name)
		c.declare(symbol{kind: variableSymbol, name: name.Name, pos: name.Pos, ref: v.Index})
		if v.Type != types.Invalid {
			c.checkVariable(v, d)
		}
		if v.Storage != types.Temporary {
			c.Globals = append(c.Globals, v)
		} else {
			c.declareLocal(v)
		}
	}
}

// namelessDeclaration checks one such as "struct S {...};", or one that sets the next offset of atomic counters.
func (c *Checker) namelessDeclaration(d *syntax.Decl, q *types.Qualifiers, typ types.Type) {
	switch {
	case typ == types.AtomicCounter:
		c.placeCounter(&program.Variable{Pos: d.Pos, Qualifiers: *q})
	case q.Precision != types.NoPrecision && typ.IsStruct():
		c.errorf(d.Pos, "a struct cannot have a precision qualifier")
	case c.IsES() && c.Types.Holds(typ, types.HoldsUnsized):
		c.errorf(d.Pos, "this array needs a size")
	}
}

// redeclareArray handles a second declaration that gives an unsized array its size.
func (c *Checker) redeclareArray(name *syntax.Declarator, v *program.Variable) bool {
	sym := c.local(name.Name)
	if sym.kind != variableSymbol || c.IsES() {
		return false
	}
	earlier := c.Variables[sym.ref]
	if earlier.Storage != v.Storage || !earlier.Type.IsArray() || c.Types.Element(earlier.Type) != c.Types.Element(v.Type) {
		return false
	}
	if c.options.Record != nil {
		c.recordSymbol(sym, name.Name, name.Pos, true)
	}
	if c.IsArrayed(&earlier.Qualifiers) && earlier.Type == v.Type {
		return true // the stage has sized it already
	}
	if !c.Types.IsUnsized(earlier.Type) {
		return false
	}
	if c.initialize(v, name); v.Init.Kind != program.NoExpr {
		if earlier.Init, earlier.Uses = v.Init, earlier.Uses|program.Addressed; earlier.Storage == types.Temporary {
			earlier.Init = expr{}
			assign := program.NewExpr(program.Assign, v.Type, v.Pos).WithOp(token.Assign)
			c.add(stmt{Kind: program.Evaluate, Pos: v.Pos, Expr: c.Node(assign, c.variable(earlier, v.Pos), v.Init)})
		}
	}
	c.resize(earlier, v.Type, name.Pos)
	c.sizeByStage(earlier, name.Pos)
	return true
}

func (c *Checker) resize(v *program.Variable, typ types.Type, pos diag.Pos) {
	if length := c.Types.Length(typ).Value; length != 0 && length < v.Extent {
		c.errorf(pos, "'%s' cannot have %d elements, because it has been indexed with %d", v.Name, length, v.Extent-1)
	}
	v.Type = typ
}

// checkVariable applies the rules that tie a variable's type and qualifiers to its storage.
func (c *Checker) checkVariable(v *program.Variable, d *syntax.Decl) {
	if v.Type.IsNumeric() && v.Storage == types.Temporary && v.Flags == 0 && v.Type.Scalar().Bits() >= 32 {
		return
	}
	c.checkFlags(&v.Qualifiers, v.Type, v.Pos)
	c.checkFormat(&v.Qualifiers, v.Type, v.Pos)
	c.checkSized(v)
	c.checkOpaque(v)
	for _, item := range v.Layout {
		if item.ID >= types.FirstStageLayout || item.ID == types.ViewportRelative || item.ID == types.SecondaryViewOffset || item.ID == types.OverrideCoverage {
			c.errorf(v.Pos, "this layout is only for a redeclaration of a built-in variable")
		}
	}
	switch v.Storage {
	case types.Input, types.Output:
		c.checkPort(v, hasKeyword(d.Qualifiers, syntax.Attribute) || hasKeyword(d.Qualifiers, syntax.Varying))
	case types.Uniform:
		c.checkUniform(v)
	case types.Buffer, types.ResourceHeap, types.SamplerHeap:
		c.errorf(v.Pos, "a %v variable must be a member of a block", v.Storage)
	case types.Temporary, types.Global, types.Shared:
		c.requireArithmetic(v.Type, v.Pos, "a variable outside uniform and buffer storage that holds")
		c.checkConstantID(v)
	default:
		c.checkPayload(v)
	}
}

func (c *Checker) checkSized(v *program.Variable) {
	if !c.Types.Holds(v.Type, types.HoldsUnsized) || !v.Type.IsArray() {
		return
	}
	element := c.Types.Element(v.Type)
	if v.Flags.Has(types.PerView) && c.Types.IsUnsized(element) {
		element = c.perView(element)
		v.Type = c.Types.ArrayOf(element, c.Types.Length(v.Type))
	}
	switch {
	case element.IsArray() && c.Types.Holds(element, types.HoldsUnsized) && c.Block(v) == nil,
		element.IsArray() && c.Types.IsUnsized(element):
		v.Type = c.errorf(v.Pos, "only the outermost dimension of '%s' can be left without a size", v.Name).Type
	case c.IsES() && c.Types.IsUnsized(v.Type) && !c.IsArrayed(&v.Qualifiers) && (!c.IsResource(v) || !c.Meets(runtimeResources)):
		c.errorf(v.Pos, "in OpenGL ES, the array '%s' needs a size", v.Name)
	}
}

// perView sizes an array that has an element for each view.
func (c *Checker) perView(array types.Type) types.Type {
	const maxMeshViews = 4
	return c.Types.ArrayOf(c.Types.Element(array), types.Size{Value: maxMeshViews})
}

func (c *Checker) checkOpaque(v *program.Variable) {
	base := c.Types.Base(v.Type)
	switch {
	case base.IsCooperative() && v.Storage > types.Global:
		c.errorf(v.Pos, "a cooperative type cannot be declared '%v'", v.Storage)
	case !c.Types.Holds(v.Type, types.HoldsOpaque):
	case base.Kind() == types.KindReference:
		c.errorf(v.Pos, "a buffer_type can only be a member of a resourceheap block")
	case base.Kind() == types.KindHandle && base != types.AccelerationStructure:
		if v.Storage > types.Global || v.Flags.Has(types.Const) {
			c.errorf(v.Pos, "%s can only be a local or a global variable", c.typeName(base))
		}
	case base.IsImage() && base.Dim() == types.DimTile:
		if v.Storage != types.TileImage {
			c.errorf(v.Pos, "%s must be declared tileImageEXT", c.typeName(base))
		}
	case v.Storage != types.Uniform && (!c.bindless() || c.Types.Holds(v.Type, types.HoldsAtomicCounter)):
		c.errorf(v.Pos, "%s is, or holds, an opaque type, so it must be a uniform or a parameter", c.typeName(v.Type))
	}
}

func (c *Checker) checkConstantID(v *program.Variable) {
	id, found := v.Layout.Get(types.ConstantID)
	switch {
	case v.Layout.Has(types.Index):
		c.errorf(v.Pos, "'index' is only for fragment outputs and subroutines")
	case !found:
	case !v.Flags.Has(types.Const) || !v.Type.IsScalar():
		c.errorf(v.Pos, "'constant_id' is only for a const scalar")
	case v.Init.Kind != program.Constant:
		c.errorf(v.Pos, "the default of '%s' must be known before specialization", v.Name)
	case c.constantIDs[id]:
		c.errorf(v.Pos, "constant_id %d is already in use", id)
	case c.constantIDs == nil:
		c.constantIDs = map[uint32]bool{id: true}
	default:
		c.constantIDs[id] = true
	}
}
