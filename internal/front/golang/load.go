package golang

import (
	"context"
	_ "embed"
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	"go/token"
	"go/types"
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/golang/initial"
)

//go:generate go run ./gen

const (
	gpuPath     = "github.com/goshade/goshade/gpu"
	supportPath = "run-time support" // which no source can import
)

// The packages that the compiler carries, so that a shader needs no Go toolchain.
var (
	//go:embed std/gpu.txt
	gpuSource string
	//go:embed std/math.txt
	mathSource string
	//go:embed std/bits.txt
	bitsSource string
	//go:embed std/iter.txt
	iterSource string
	//go:embed std/support.txt
	supportSource string
)

func carriedSource(path string) string {
	switch path {
	case gpuPath:
		return gpuSource
	case "math":
		return mathSource
	case "math/bits":
		return bitsSource
	case "iter":
		return iterSource
	case supportPath:
		return supportSource
	}
	return ""
}

// File is a source file.
type File struct {
	Name string
	Text []byte
}

// origin says whose code a package is.
type origin uint8

const (
	fromUser    origin = iota
	fromCarried        // gpu, math, math/bits or iter
	fromGo             // the rest of the standard library
)

// program is a type-checked package and those that it imports.
type program struct {
	messages diag.List
	sources  diag.Files // gives each file the same positions as fset does
	read     []string   // the names of the user's files, the package's own first

	// unvouched is set once an instruction or a built-in variable that the user chose is in the module.
	unvouched bool

	ctx    context.Context
	fset   *token.FileSet
	info   types.Info
	root   *types.Package
	syntax []*ast.File // of the user's files
	own    int         // how many of them are the root package's

	folder   string
	listed   map[string]*listedPackage
	imported map[string]*types.Package
	origins  map[*types.Package]origin

	funcs    map[*types.Func]*ast.FuncDecl
	packages []initial.Package     // the user's, each after those that it imports
	special  map[types.Type]string // what gpu's directives make of its types, by underlying type
}

// hostSizes lays types out as the Go compiler does on every 64-bit host.
func hostSizes() types.Sizes { return types.SizesFor("gc", "amd64") }

// load parses and type-checks the files of one package. Imports that the compiler does not
// carry are found by the go command, run in folder. What is wrong is in the result's messages.
func load(ctx context.Context, folder string, files []File) *program {
	p := &program{
		ctx:  ctx,
		fset: token.NewFileSet(),
		info: types.Info{
			Types:      map[ast.Expr]types.TypeAndValue{},
			Instances:  map[*ast.Ident]types.Instance{},
			Defs:       map[*ast.Ident]types.Object{},
			Uses:       map[*ast.Ident]types.Object{},
			Selections: map[*ast.SelectorExpr]*types.Selection{},
		},
		own:      len(files),
		folder:   folder,
		imported: map[string]*types.Package{"unsafe": types.Unsafe},
		origins:  map[*types.Package]origin{},
		funcs:    map[*types.Func]*ast.FuncDecl{},
		special:  map[types.Type]string{},
	}
	p.sources.TokenLength = tokenLength
	syntax := p.parse(files, fromUser)
	if p.messages.Errors == 0 {
		p.list(syntax)
	}
	if p.messages.Errors == 0 {
		p.root = p.check(&listedPackage{ImportPath: "command-line-arguments"}, syntax, fromUser)
	}
	return p
}

func (p *program) parse(files []File, from origin) (syntax []*ast.File) {
	for _, file := range files {
		base := p.sources.Add(file.Name, file.Text, 0).Base
		tree, err := parser.ParseFile(p.fset, file.Name, file.Text, parser.ParseComments|parser.SkipObjectResolution)
		if list, ok := errors.AsType[scanner.ErrorList](err); ok {
			for _, each := range list {
				p.messages.Errorf(base+diag.Pos(each.Pos.Offset), "%s", each.Msg)
			}
		}
		syntax = append(syntax, tree)
		if from == fromUser {
			p.read, p.syntax = append(p.read, file.Name), append(p.syntax, tree)
		}
	}
	return syntax
}

func (p *program) check(listed *listedPackage, syntax []*ast.File, from origin) *types.Package {
	// The standard library matters for its declarations, which host code beside a shader uses.
	// These two are also plain generic code that a shader can call.
	shallow := from == fromGo && listed.ImportPath != "cmp" && listed.ImportPath != "slices"
	config := types.Config{
		IgnoreFuncBodies: shallow,
		FakeImportC:      true,
		Sizes:            hostSizes(),
		Importer:         importer{p, listed},
		Error: func(err error) {
			if failure, ok := errors.AsType[types.Error](err); ok && from == fromUser {
				p.reportTypeError(failure, syntax)
			}
		},
	}
	if shallow {
		pkg, _ := config.Check(listed.ImportPath, p.fset, syntax, nil)
		p.origins[pkg] = from
		return pkg
	}
	pkg, _ := config.Check(listed.ImportPath, p.fset, syntax, &p.info) // config.Error has seen each error
	p.origins[pkg] = from
	if p.index(syntax, from); from == fromUser {
		p.packages = append(p.packages, initial.Package{Types: pkg, Files: syntax, Initializers: slices.Clone(p.info.InitOrder)})
	}
	return pkg
}

// index notes the declarations of the package that has just been checked.
func (p *program) index(syntax []*ast.File, from origin) {
	for _, file := range syntax {
		for _, decl := range file.Decls {
			switch decl := decl.(type) {
			case *ast.FuncDecl:
				if fn, ok := p.info.Defs[decl.Name].(*types.Func); ok {
					p.funcs[fn] = decl
				}
			case *ast.GenDecl:
				if d := directiveOf(decl.Doc); from == fromCarried && d.verb == "type" {
					p.special[p.info.Defs[decl.Specs[0].(*ast.TypeSpec).Name].Type().Underlying()] = d.words[0]
				}
			}
		}
	}
}

// support returns the package in std/support.txt.
func (p *program) support() *types.Package {
	pkg, _ := importer{p, new(listedPackage)}.Import(supportPath) // which is carried, and so is always found
	return pkg
}

// importer loads the imports of one package.
type importer struct {
	*program
	from *listedPackage
}

var errImportCycle = errors.New("import cycle not allowed")

func (i importer) Import(path string) (*types.Package, error) {
	if actual, vendored := i.from.ImportMap[path]; vendored {
		path = actual
	}
	if pkg, seen := i.imported[path]; seen {
		if pkg == nil {
			return nil, errImportCycle
		}
		return pkg, nil
	}
	if i.from.Standard && (path == "runtime" || strings.HasPrefix(path, "internal/")) {
		return nil, errors.ErrUnsupported // large, and no part of any exported declaration that matters
	}
	listed, from := &listedPackage{ImportPath: path}, fromCarried
	files := []File{{"<" + path + ">", []byte(carriedSource(path))}}
	if len(files[0].Text) == 0 {
		var err error
		if listed, from = i.listed[path], fromUser; listed == nil {
			return nil, errors.New("the go command does not know it")
		} else if files, err = listed.read(); err != nil {
			return nil, err
		} else if listed.Standard {
			from = fromGo
		}
	}
	i.imported[path] = nil
	i.imported[path] = i.check(listed, i.parse(files, from), from)
	return i.imported[path], nil
}
