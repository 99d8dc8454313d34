package initial

import (
	"cmp"
	"go/ast"
	"go/types"
	"maps"
	"slices"
)

// Go initializes next the package with the least path among those whose imports are done. When the
// standard library's are done is not known here, so some pairs of the user's have no known order.

// imports has, for each of the user's packages, what it imports, itself or through others of the user's.
type imports map[*types.Package]map[*types.Package]bool

func findImports(packages []Package) imports {
	all := imports{}
	for _, pkg := range packages {
		own := map[*types.Package]bool{}
		for _, imported := range pkg.Types.Imports() {
			own[imported] = true
			maps.Copy(own, all[imported])
		}
		all[pkg.Types] = own
	}
	return all
}

// sorted returns the packages in the order of initialization, wherever that is known.
func (all imports) sorted(packages []Package) (done []Package) {
	left := slices.SortedFunc(slices.Values(packages), func(a, b Package) int { return cmp.Compare(a.Types.Path(), b.Types.Path()) })
	for len(left) > 0 {
		next := slices.IndexFunc(left, func(pkg Package) bool {
			return !slices.ContainsFunc(left, func(other Package) bool { return all[pkg.Types][other.Types] })
		})
		done = append(done, left[next])
		left = slices.Delete(left, next, next+1)
	}
	return done
}

// precedes reports whether a is sure to be initialized before b.
func (all imports) precedes(a, b *types.Package) bool {
	readyAsSoon := true
	for imported := range all[a] {
		readyAsSoon = readyAsSoon && all[b][imported]
	}
	return all[b][a] || readyAsSoon && a.Path() < b.Path()
}

// unordered finds the pairs of packages that have no known order, while the units of one write to a package that both import.
func (e *Evaluator) unordered(units []*unit) map[*types.Package]*types.Package {
	var packages []*types.Package
	code, rivals := map[*types.Package][]ast.Node{}, map[*types.Package]*types.Package{}
	for _, u := range units {
		packages, code[u.pkg] = append(packages, u.pkg), append(code[u.pkg], u.code)
	}
	packages = slices.Compact(packages)
	for _, a := range packages {
		others := slices.DeleteFunc(slices.Clone(packages), func(b *types.Package) bool {
			return a == b || e.imports.precedes(a, b) || e.imports.precedes(b, a)
		})
		if len(others) == 0 {
			continue
		}
		reached, variables := e.code.reach(e.IsEntryPoint, code[a]...)
		w := findWrites(&e.Program, reached)
		for _, v := range variables {
			for _, b := range others {
				if e.imports[b][v.Pkg()] && (w.assigned[v] != nil || w.through(v) != nil) {
					rivals[a], rivals[b] = b, a
				}
			}
		}
	}
	return rivals
}
