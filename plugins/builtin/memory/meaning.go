package memory

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/excerpt"
	"tomo/plugins/builtin/internal/filestamp"
)

const (
	embedWait    = time.Second // of the two that a turn waits for recall
	embedTimeout = time.Minute
	embedPause   = time.Minute // after a failure, so that not every turn waits for it
	maxEmbedded  = 400         // characters of a text, which fit the smallest models
	withQuery    = 8           // new facts that are embedded along with a query
	embedBatch   = 127
)

// decoys are sentences that bear on nobody's life.
func decoys() []string {
	return []string{
		"The user once saw a grey pebble beside a fence.",
		"Paragraph four of the appendix has a footnote.",
		"Hello, how are you? Thanks, that is fine.",
		"用户曾经在栅栏旁边看到一块灰色的石子。",
		"ユーザーは柵のそばで灰色の小石を見たことがある。",
	}
}

// meaning is the state of a shelf's search by embeddings.
type meaning struct {
	table       atomic.Pointer[table]
	pausedUntil atomic.Int64 // in Unix seconds
	filling     sync.Mutex
}

func (s *shelf) table() *table {
	info, _ := os.Stat(s.path(vectorFile))
	t := s.meaning.table.Load()
	if t == nil || !filestamp.Same(t.info, info) {
		t = loadTable(s.path(vectorFile))
		s.meaning.table.Store(t)
	}
	return t
}

// search ranks facts by their words and, if that can be had in time, by their meaning.
func (s *shelf) search(ctx context.Context, b *book, query string, need standard, limit int) (facts []fact) {
	if len(b.facts) == 0 && s.table().info == nil {
		return nil
	}
	ctx, cancel := context.WithTimeout(ctx, embedWait)
	defer cancel()
	answer := make(chan []hit, 1)
	s.host.Go(func(life context.Context) error { return s.lookUp(life, b, query, limit, answer) }, nil)

	rankings := [][]hit{b.index().search(query, need, limit)}
	select {
	case hits := <-answer:
		rankings = append(rankings, hits)
	case <-ctx.Done():
		if errors.Is(ctx.Err(), context.DeadlineExceeded) {
			s.pauseEmbedding()
		}
	}
	for _, h := range fuse(rankings, limit) {
		facts = append(facts, b.facts[h.place])
	}
	return facts
}

// fuse merges rankings by reciprocal rank, since their scores cannot be compared.
func fuse(rankings [][]hit, limit int) (hits []hit) {
	for _, ranking := range rankings {
		for rank, h := range ranking {
			score := 1 / float64(10+rank)
			if i := slices.IndexFunc(hits, func(other hit) bool { return other.place == h.place }); i >= 0 {
				hits[i].score += score
			} else {
				hits = append(hits, hit{h.place, score})
			}
		}
	}
	return best(hits, limit)
}

func (s *shelf) pauseEmbedding() { s.meaning.pausedUntil.Store(s.host.Now().Add(embedPause).Unix()) }

// lookUp answers with the facts that are nearest to a query, and then brings the file of
// vectors up to date, which may take long.
func (s *shelf) lookUp(ctx context.Context, b *book, query string, limit int, answer chan<- []hit) error {
	reply := sync.OnceFunc(func() { close(answer) })
	defer reply()
	t, lacking := s.table(), b.facts[max(0, len(b.facts)-withQuery):]
	if t.info != nil {
		var stale bool
		if stale, lacking = t.compare(b, withQuery); stale { // a line that is deleted in an editor is gone for good too
			if err := s.locked(func() error { return s.updateVectors(nil) }); err != nil {
				return err
			}
		}
	}
	if len(b.facts) == 0 || s.host.Now().Unix() < s.meaning.pausedUntil.Load() {
		return nil
	}
	asked, err := s.embed(ctx, lacking, query)
	if err == nil {
		answer <- s.table().nearest(b, asked[0], limit)
		reply()
		err = s.fill(ctx)
	}
	if err == nil || errors.Is(err, pluginapi.ErrNoEmbeddings) {
		return nil
	}
	s.pauseEmbedding()
	return fmt.Errorf("embedding memories: %w", err)
}

// fill embeds the facts that have no vector, unless that is under way.
func (s *shelf) fill(ctx context.Context) error {
	if !s.meaning.filling.TryLock() {
		return nil
	}
	defer s.meaning.filling.Unlock()
	var last []fact
	for {
		b, err := s.book(false)
		if err != nil {
			return err
		}
		_, lacking := s.table().compare(b, embedBatch)
		if len(lacking) == 0 {
			return nil
		} else if slices.EqualFunc(lacking, last, fact.same) {
			return errors.New("the vectors are not being kept")
		}
		if _, err := s.embed(ctx, lacking); err != nil {
			return err
		}
		last = lacking
	}
}

// embed stores the vectors of some facts, and returns those of some queries. If the
// model has changed, it starts the file afresh.
func (s *shelf) embed(ctx context.Context, facts []fact, queries ...string) ([]vector, error) {
	texts := append(decoys()[:1], queries...)
	for _, f := range facts {
		texts = append(texts, f.String())
	}
	vectors, err := s.vectorsOf(ctx, texts)
	if err != nil {
		return nil, err
	}
	probe, asked := vectors[0], vectors[1:1+len(queries)]
	var fresh []vector
	if !s.table().isFor(probe) {
		if fresh, err = s.vectorsOf(ctx, decoys()); err != nil {
			return nil, err
		}
	} else if len(facts) == 0 {
		return asked, nil
	}
	add := map[uint64]vector{}
	for i, f := range facts {
		add[f.key()] = vectors[1+len(queries)+i]
	}
	return asked, s.locked(func() error {
		if fresh != nil && !s.table().isFor(probe) {
			if err := createTable(s.path(vectorFile), fresh); err != nil {
				return err
			}
		}
		if !s.table().isFor(probe) {
			return errors.New("the model gives one text different vectors")
		}
		return s.updateVectors(add)
	})
}

func (s *shelf) vectorsOf(ctx context.Context, texts []string) (vectors []vector, err error) {
	ctx, cancel := context.WithTimeout(ctx, embedTimeout)
	defer cancel()
	for i, text := range texts {
		texts[i] = excerpt.Line(text, maxEmbedded)
	}
	embeddings, err := s.host.Embed(ctx, texts)
	if err != nil {
		return nil, err
	} else if len(embeddings) != len(texts) {
		return nil, fmt.Errorf("the model gave %d vectors for %d texts", len(embeddings), len(texts))
	}
	for _, e := range embeddings {
		if len(e) == 0 || len(e) > maxDimensions || len(e) != len(embeddings[0]) {
			return nil, fmt.Errorf("the model gave vectors of %d and %d dimensions", len(embeddings[0]), len(e))
		}
		vectors = append(vectors, quantise(e))
	}
	return vectors, nil
}

// updateVectors needs the lock. It reads both files again, so a fact that was deleted
// while it was being embedded leaves no vector.
func (s *shelf) updateVectors(add map[uint64]vector) error {
	defer s.meaning.table.Store(nil)
	b, err := s.book(false)
	if err != nil {
		return err
	}
	return loadTable(s.path(vectorFile)).update(b, add)
}
