package engine

import (
	"slices"
	"sync"
)

// stage is the next step that a load needs, or that it is in a worker's hands.
type stage uint8

const (
	toCut stage = iota
	toJudge
	toNumber
	toEncode
	toWrite
	inHand
)

// queue hands out steps. Any worker takes any step, the one nearest the exit
// first, so a batch mostly stays on the core that has it in cache and no
// worker waits while there is work. A fixed set of loads gives back-pressure.
type queue struct {
	mu      sync.Mutex
	changed sync.Cond

	free   []*load // the last was freed last
	flight []*load // cut and not yet written, in input order

	numbered  int // how many of flight are past numbering
	cutting   bool
	exhausted bool
	stopped   bool
}

func newQueue(loads []*load) *queue {
	q := &queue{free: append([]*load(nil), loads...), flight: make([]*load, 0, len(loads))}
	q.changed.L = &q.mu
	return q
}

// take waits for a step to do. It returns a nil load when the input is
// finished or the run has stopped.
func (q *queue) take(w *worker) (*load, stage) {
	q.mu.Lock()
	defer q.mu.Unlock()
	for !q.stopped && (!q.exhausted || len(q.flight) > 0) {
		if l := q.ready(w); l != nil {
			step := l.stage
			l.stage = inHand
			return l, step
		}
		q.changed.Wait()
	}
	return nil, inHand
}

func (q *queue) ready(w *worker) *load {
	if len(q.flight) > 0 && q.flight[0].stage == toWrite {
		return q.flight[0]
	}
	if q.numbered < len(q.flight) && q.flight[q.numbered].stage == toNumber {
		return q.flight[q.numbered]
	}
	for _, l := range q.flight[:q.numbered] {
		if l.stage == toEncode {
			return l
		}
	}
	if q.cutting || q.exhausted || len(q.free) == 0 {
		return nil
	}
	warmest := q.warmest(w)
	l := q.free[warmest]
	q.free, q.cutting = slices.Delete(q.free, warmest, warmest+1), true
	l.stage, l.cutBy = toCut, w
	return l
}

// warmest picks the free load that w used last. Reading into one that another
// core holds in its cache is slower than reading into an unused one.
func (q *queue) warmest(w *worker) int {
	for _, owner := range [...]*worker{w, nil} {
		for i, l := range slices.Backward(q.free) {
			if l.cutBy == owner {
				return i
			}
		}
	}
	return 0
}

// finish records that a step is done. A load that was cut stays in hand, for
// the same worker to judge.
func (q *queue) finish(l *load, step stage) {
	q.mu.Lock()
	defer q.mu.Unlock()
	switch step {
	case toCut:
		q.flight, q.cutting = append(q.flight, l), false
	case toJudge:
		l.stage = toNumber
	case toNumber:
		l.stage = toEncode
		q.numbered++
	case toEncode:
		l.stage = toWrite
	default:
		q.flight = q.flight[:copy(q.flight, q.flight[1:])]
		q.free = append(q.free, l)
		q.numbered--
	}
	// The caller takes the next step itself, so one more worker is enough; that
	// one wakes another in its turn.
	q.changed.Signal()
}

// exhaust records that there is nothing more to cut.
func (q *queue) exhaust() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.exhausted = true
}

// stop sends every worker home.
func (q *queue) stop() {
	q.mu.Lock()
	defer q.mu.Unlock()
	q.stopped = true
	q.changed.Broadcast()
}
