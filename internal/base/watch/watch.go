// Package watch tells which groups of files have changed.
package watch

import (
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// Watcher watches folders and not files, because many editors save by renaming a new file over the old.
type Watcher struct {
	events  *fsnotify.Watcher
	settle  time.Duration
	groups  int
	folders map[string]fs.FileInfo // those being watched, as they were then
	users   map[string][]int       // the groups, by each path on the way to one of their files
}

// New returns a watcher for which a burst of changes ends after settle, since one save may be several steps.
func New(settle time.Duration) (*Watcher, error) {
	events, err := fsnotify.NewWatcher()
	if err != nil {
		return nil, fmt.Errorf("cannot watch files: %w", err)
	}
	return &Watcher{events: events, settle: settle, folders: map[string]fs.FileInfo{}}, nil
}

// Close stops watching.
func (w *Watcher) Close() error { return w.events.Close() }

// Update watches the way to each group's files, which need not exist. It reports whether any folder is new.
func (w *Watcher) Update(groups [][]string) (added bool, err error) {
	w.groups, w.users = len(groups), map[string][]int{}
	routes, wanted := map[string][]string{}, map[string]fs.FileInfo{}
	for group, files := range groups {
		for _, file := range files {
			if routes[file] == nil {
				routes[file] = routeTo(file)
			}
			for _, path := range routes[file] {
				if users := w.users[path]; len(users) == 0 || users[len(users)-1] != group {
					w.users[path] = append(users, group)
				}
				if _, known := wanted[filepath.Dir(path)]; !known {
					wanted[filepath.Dir(path)], _ = os.Stat(filepath.Dir(path)) // nil if it is missing, which the folder above sees change
				}
			}
		}
	}
	return w.watchOnly(wanted)
}

func (w *Watcher) watchOnly(wanted map[string]fs.FileInfo) (added bool, err error) {
	active := map[string]bool{}
	for _, folder := range w.events.WatchList() {
		active[folder] = true
	}
	for folder, was := range w.folders {
		if now := wanted[folder]; now == nil || !os.SameFile(was, now) || !active[folder] {
			w.events.Remove(folder) //nolint:errcheck // the system may have dropped it already
			delete(w.folders, folder)
		}
	}
	for folder, info := range wanted {
		if info == nil || !info.IsDir() || w.folders[folder] != nil {
			continue
		}
		switch err := w.events.Add(folder); {
		case err == nil:
			w.folders[folder], added = info, true
		case !errors.Is(err, fs.ErrPermission) && !errors.Is(err, fs.ErrNotExist):
			return false, fmt.Errorf("cannot watch %s: %w", folder, err)
		}
	}
	return added, nil
}

// Await says, for each group, whether the next burst of changes affects it. None is affected if the context ends.
func (w *Watcher) Await(ctx context.Context) []bool {
	affected := make([]bool, w.groups)
	var settled <-chan time.Time
	for {
		select {
		case event := <-w.events.Events:
			for _, group := range w.affectedBy(event) {
				affected[group], settled = true, time.After(w.settle)
			}
		case <-w.events.Errors: // events were lost
			return slices.Repeat([]bool{true}, w.groups)
		case <-settled:
			return affected
		case <-ctx.Done():
			return make([]bool, w.groups)
		}
	}
}

func (w *Watcher) affectedBy(event fsnotify.Event) []int {
	path := filepath.Clean(event.Name)
	switch {
	case event.Op == fsnotify.Chmod:
		return nil
	case event.Op == fsnotify.Write && w.folders[path] != nil: // on some systems, writing an output changes its folder
		return nil
	case filepath.Ext(path) == ".go":
		return slices.Concat(w.users[path], w.users[filepath.Join(filepath.Dir(path), anyGoFile)])
	}
	return w.users[path]
}
