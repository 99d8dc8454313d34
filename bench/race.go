package main

import (
	"cmp"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// race runs programs in a folder. After a failure it does nothing more, and err says why.
type race struct {
	folder         string
	runs           int
	goshade, floor string
	cores          int // that goshade may use; zero for all
	err            error
}

// cost is the best time of a command, and its peak memory in bytes. Zero is unknown.
type cost struct {
	time   time.Duration
	memory int64
}

// copies returns each installed copy of a peer.
func copies(tool string) (paths []string) {
	for _, name := range []string{filepath.Join(os.Getenv("PEERS"), "bin", tool), tool} {
		if path, err := exec.LookPath(name); err == nil && filepath.IsAbs(path) && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	return paths
}

func (r *race) once(argv []string) cost {
	if r.err != nil {
		return cost{}
	}
	command := exec.Command(argv[0], argv[1:]...)
	command.Dir = r.folder
	if r.cores > 0 {
		command.Env = append(os.Environ(), fmt.Sprint("GOMAXPROCS=", r.cores))
	}
	start := time.Now()
	if output, err := command.CombinedOutput(); err != nil {
		r.err = fmt.Errorf("%v: %w\n%.500s", argv[:min(len(argv), 4)], err, output)
		return cost{}
	}
	return cost{time.Since(start), peakMemory(command.ProcessState)}
}

// best takes turns among the commands, so that a busy moment does not favour one.
func (r *race) best(commands ...[]string) []cost {
	costs := make([]cost, len(commands))
	for run := range r.runs {
		for i, argv := range commands {
			if c := r.once(argv); run == 0 || c.time < costs[i].time {
				costs[i] = c
			}
		}
	}
	return costs
}

// against races a subcommand of goshade with every copy of a peer, and returns their costs with goshade's first.
func (r *race) against(subcommand, peer string, args ...string) []cost {
	return r.againstOthers(append([]string{subcommand}, args...), peer, args...)
}

// againstOthers is against for a peer that takes other arguments than goshade.
func (r *race) againstOthers(ours []string, peer string, args ...string) []cost {
	commands := [][]string{append([]string{r.goshade}, ours...)}
	for _, path := range copies(peer) {
		commands = append(commands, append([]string{path}, args...))
	}
	return r.best(commands...)
}

// further returns the cost of each input after the first.
func further(measure func(inputs []string) []cost, inputs []string) []cost {
	first, all := measure(inputs[:1]), measure(inputs)
	for i := range all {
		all[i].time = (all[i].time - first[i].time) / time.Duration(len(inputs)-1)
	}
	return all
}

// fastestPeer picks from what against returned.
func fastestPeer(costs []cost) cost {
	if len(costs) == 1 {
		return cost{}
	}
	return slices.MinFunc(costs[1:], func(a, b cost) int { return cmp.Compare(a.time, b.time) })
}
