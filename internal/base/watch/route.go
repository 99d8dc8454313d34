package watch

import (
	"os"
	"path/filepath"
	"strings"

	"github.com/goshade/goshade/internal/base/fileio"
)

// anyGoFile stands for the sources in a folder, since a new one changes the package there.
const anyGoFile = "*.go"

// routeTo returns the absolute path, free of links, of every name that is looked up on the way to a
// file: folders, links and their targets. Renaming or replacing any of them changes what the path means.
func routeTo(path string) (route []string) {
	if !filepath.IsAbs(path) {
		here, _ := os.Getwd() // without a working folder, nothing was read either
		path = here + string(filepath.Separator) + path
	}
	at, rest := splitRoot(path)
	for links := 0; len(rest) > 0; {
		next := filepath.Join(at, rest[0])
		route, rest = append(route, next), rest[1:]
		target, err := os.Readlink(next)
		if err != nil || links == fileio.MaxLinks {
			at = next
			continue
		}
		root, names := splitRoot(target)
		if links, rest = links+1, append(names, rest...); filepath.IsAbs(target) {
			at = root
		}
	}
	if info, err := os.Stat(at); err == nil && info.IsDir() {
		route = append(route, filepath.Join(at, anyGoFile))
	}
	return route
}

// splitRoot returns the root of a path's volume, and the path's names.
func splitRoot(path string) (root string, names []string) {
	volume := filepath.VolumeName(path)
	return volume + string(filepath.Separator), strings.FieldsFunc(filepath.ToSlash(path[len(volume):]), func(r rune) bool { return r == '/' })
}
