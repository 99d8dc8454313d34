package gpu

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/parser"
	"go/token"
	"math"
	"os"
	"path/filepath"
	"reflect"
	"runtime"
	"runtime/debug"
	"strconv"
	"strings"
)

// declaredSize reads a kernel's workgroup size from its directive, which only its source has.
func declaredSize(kernel any) (UVec3, error) {
	var frame runtime.Frame
	frames := runtime.CallersFrames([]uintptr{reflect.ValueOf(kernel).Pointer() + 1})
	for more := true; more; { // the last is the kernel itself, and not what was inlined at its start
		frame, more = frames.Next()
	}
	path := sourcePath(frame.File)
	file, err := parser.ParseFile(token.NewFileSet(), path, nil, parser.ParseComments|parser.SkipObjectResolution)
	if err != nil {
		return UVec3{}, fmt.Errorf("its source cannot be read: %w", err)
	}
	var size UVec3
	for i, word := range strings.Split(sizeIn(file, frame.Function[strings.LastIndexByte(frame.Function, '.')+1:]), ",") {
		n, err := strconv.ParseUint(word, 10, 32)
		if err != nil && token.IsIdentifier(word) {
			n, _ = constant.Uint64Val(constant.ToInt(constantsBeside(path, file).evaluate(ast.NewIdent(word))))
		}
		if n == 0 || n > math.MaxUint32 || i > 2 {
			return UVec3{}, fmt.Errorf("no directive above %s gives it in plain numbers or constants", frame.Function)
		}
		components[uint32](&size)[i] = uint32(n)
	}
	return size, nil
}

// sourcePath finds a file of a program that was built with -trimpath, if the program runs within its module.
func sourcePath(recorded string) string {
	info, ok := debug.ReadBuildInfo()
	if !ok || filepath.IsAbs(recorded) {
		return recorded
	}
	folder, _ := os.Getwd() // without which the search ends at once
	for ; folder != filepath.Dir(folder); folder = filepath.Dir(folder) {
		if _, err := os.Stat(filepath.Join(folder, "go.mod")); err == nil {
			break
		}
	}
	if rest, found := strings.CutPrefix(recorded, info.Main.Path+"/"); found {
		return filepath.Join(folder, rest)
	}
	return recorded
}

// sizeIn returns what follows "size=" in the directive of a function, or "".
func sizeIn(file *ast.File, name string) string {
	for _, decl := range file.Decls {
		fn, ok := decl.(*ast.FuncDecl)
		if !ok || fn.Name.Name != name || fn.Recv != nil || fn.Doc == nil {
			continue
		}
		for _, comment := range fn.Doc.List {
			if words := strings.Fields(comment.Text); len(words) > 1 && words[0] == "//gpu:compute" {
				size, _, _ := strings.Cut(strings.TrimPrefix(words[1], "size="), "/")
				return size
			}
		}
	}
	return ""
}

// constants has the expression of each of a package's constants. That of one with several definitions is nil.
type constants map[string]ast.Expr

// constantsBeside reads the constants of the package that a file belongs to.
func constantsBeside(path string, own *ast.File) constants {
	found := constants{}
	entries, _ := os.ReadDir(filepath.Dir(path)) // what cannot be read has no constants
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) != ".go" {
			continue
		}
		file, err := parser.ParseFile(token.NewFileSet(), filepath.Join(filepath.Dir(path), entry.Name()), nil, parser.SkipObjectResolution)
		if err == nil && file.Name.Name == own.Name.Name {
			found.add(file)
		}
	}
	return found
}

func (c constants) add(file *ast.File) {
	for _, decl := range file.Decls {
		group, ok := decl.(*ast.GenDecl)
		for i := 0; ok && group.Tok == token.CONST && i < len(group.Specs); i++ {
			spec := group.Specs[i].(*ast.ValueSpec)
			for n, name := range spec.Names {
				_, repeated := c[name.Name] // under build constraints
				if c[name.Name] = nil; !repeated && n < len(spec.Values) {
					c[name.Name] = spec.Values[n]
				}
			}
		}
	}
}

// evaluate computes sums, products and shifts of integers. Anything else is unknown.
func (c constants) evaluate(e ast.Expr) constant.Value {
	switch e := ast.Unparen(e).(type) {
	case *ast.BasicLit:
		if e.Kind == token.INT {
			return constant.MakeFromLiteral(e.Value, e.Kind, 0)
		}
	case *ast.Ident:
		definition := c[e.Name]
		delete(c, e.Name) // which ends a cycle
		defer func() { c[e.Name] = definition }()
		return c.evaluate(definition)
	case *ast.BinaryExpr:
		x, y := c.evaluate(e.X), c.evaluate(e.Y)
		if count, known := constant.Uint64Val(y); e.Op == token.SHL && known && count < 32 {
			return constant.Shift(x, e.Op, uint(count))
		} else if e.Op == token.ADD || e.Op == token.SUB || e.Op == token.MUL {
			return constant.BinaryOp(x, e.Op, y)
		}
	}
	return constant.MakeUnknown()
}
