package tally

import (
	"maps"
	"slices"
)

const (
	// MostGroups is how many values keep their own key: those that sort first,
	// since only that choice survives merging in any order.
	MostGroups = 1000
	// OtherGroup is the key that the other values share.
	OtherGroup = "(other)"
)

// Groups counts records by the value of one column. Null counts as empty.
type Groups struct {
	Counts map[string]*Counts `json:"counts"`
	Other  Counts             `json:"other"`

	// A value that sorts after cutoff cannot be among the first.
	cutoff string
}

// Group is one value and its records.
type Group struct {
	Key    string
	Counts Counts
}

// Sorted lists the groups by key, with OtherGroup last if it has records.
func (g *Groups) Sorted() []Group {
	g.trim()
	groups := make([]Group, 0, len(g.Counts)+1)
	for _, key := range slices.Sorted(maps.Keys(g.Counts)) {
		groups = append(groups, Group{key, *g.Counts[key]})
	}
	if g.Other.Boards() > 0 {
		groups = append(groups, Group{OtherGroup, g.Other})
	}
	return groups
}

// Of returns the counts to which a record with that value is added.
func (g *Groups) Of(value []byte) *Counts {
	if counts, known := g.Counts[string(value)]; known {
		return counts
	}
	// Trimming sorts, so it waits until there is much to trim.
	if len(g.Counts) >= 2*MostGroups {
		g.trim()
	}
	if g.cutoff != "" && string(value) > g.cutoff || string(value) == OtherGroup {
		return &g.Other
	}
	if g.Counts == nil {
		g.Counts = make(map[string]*Counts)
	}
	counts := new(Counts)
	g.Counts[string(value)] = counts
	return counts
}

func (g *Groups) trim() {
	if len(g.Counts) <= MostGroups {
		return
	}
	keys := slices.Sorted(maps.Keys(g.Counts))
	for _, key := range keys[MostGroups:] {
		add(g.Other[:], g.Counts[key][:])
		delete(g.Counts, key)
	}
	g.cutoff = keys[MostGroups-1]
}

func (g *Groups) merge(other *Groups) {
	add(g.Other[:], other.Other[:])
	for key, counts := range other.Counts {
		add(g.Of([]byte(key))[:], counts[:])
	}
	g.trim()
}
