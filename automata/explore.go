package automata

import "context"

// A visitor is shown the state that a word reaches. It may call word, during the visit, to have
// the word spelled out. It says whether to keep the word, and whether to go on at all.
type visitor[S any] func(word func() Word, state S) (keep, more bool)

// explore visits the empty word, and then, shortest first, the extensions by one
// symbol of each word that visit keeps. It carries a state along each word, and
// ends early if visit says so.
func explore[S any](ctx context.Context, symbols int, start S, step func(S, int) S, visit visitor[S]) error {
	var (
		kept   []S
		routes []statePair // how each kept word extends an earlier one
	)
	try := func(parent, symbol int, state S) bool {
		routes = append(routes, statePair{parent: int32(parent), symbol: int32(symbol)})
		keep, more := visit(func() Word { return wordOf(routes, len(kept)) }, state)
		if keep {
			kept = append(kept, state)
		}
		routes = routes[:len(kept)]
		return more && ctx.Err() == nil
	}
	more := try(None, None, start)
	for i := 0; more && i < len(kept); i++ {
		for symbol := 0; more && symbol < symbols; symbol++ {
			more = try(i, symbol, step(kept[i], symbol))
		}
	}
	return ctx.Err()
}
