package main

import (
	"errors"
	"fmt"
	"os"
	"os/signal"
	"slices"
	"time"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/base/watch"
)

// settleTime lets an editor finish the several steps of one save.
const settleTime = 40 * time.Millisecond

// keepWatching does the jobs, and then those that each change affects, until the context ends.
func (b *batch) keepWatching(c *console, jobs []*job, do task) error {
	if slices.Contains(b.source.libraries, "-") || slices.ContainsFunc(b.inputs, func(in input) bool { return in.path == "-" }) {
		return errors.New("--watch cannot watch standard input")
	}
	w, err := watch.New(settleTime)
	if err != nil {
		return err
	}
	defer w.Close()
	if signal.Ignored(os.Interrupt) { // as it is for a script's background job, which would then outlive the script
		ctx, stop := signal.NotifyContext(c.context(), os.Interrupt)
		defer stop()
		c.ctx = ctx
	}
	if _, err := w.Update(sourcesOf(jobs, b.source.libraries)); err != nil {
		return err
	}
	for due := jobs; c.context().Err() == nil; {
		failure := b.redo(c, due, do)
		if failure != nil && !errors.Is(failure, errReported) {
			return failure
		}
		switch added, err := w.Update(sourcesOf(jobs, b.source.sources)); {
		case err != nil:
			return err
		case added:
			continue // a file there may have changed between its reading and now
		case failure == nil:
			fmt.Fprintf(c.stdout, "%s up to date\n", diag.Count(len(due), "shader"))
		}
		due = nil
		for i, affected := range w.Await(c.context()) {
			if affected {
				due = append(due, jobs[i])
			}
		}
	}
	return nil
}

// redo does jobs as a new run would: libraries and other files that flags name are read again.
func (b *batch) redo(c *console, jobs []*job, do task) error {
	c.files.ReleaseAll()
	b.source.resolved = false
	err := b.source.resolve(c)
	if err == nil {
		return b.runOnce(c, jobs, do)
	}
	if errors.As(err, new(*fileError)) { // a change to the file may mend it, as it cannot a bad flag
		c.printError(err)
		return errReported
	}
	return err
}

// sourcesOf lists for each job its own sources and those that all share.
func sourcesOf(jobs []*job, shared []string) (groups [][]string) {
	for _, j := range jobs {
		sources := slices.Concat(shared, j.sources)
		for _, in := range j.inputs {
			sources = append(sources, in.path)
		}
		groups = append(groups, sources)
	}
	return groups
}
