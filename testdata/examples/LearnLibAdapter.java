// LearnLib and AutomataLib behind Nerode's line protocol (docs/protocol.md). It needs Java 17, and both
// libraries and Gson on the CLASSPATH. Compile it first to make each start faster.
//
//   nerode check --kind mealy --exec 'java LearnLibAdapter.java ttt'
//   nerode check --kind mealy --exec 'java LearnLibAdapter.java rs tree-cache' --require no-repeats
//   nerode check --kind dfa --role tester --exec 'java LearnLibAdapter.java wp'
//   nerode check --kind dfa --role minimizer --exec 'java LearnLibAdapter.java hopcroft' --complete
//   nerode check --kind dfa --role minimizer --exec 'java LearnLibAdapter.java dot' --waive minimal-result
//   nerode check --kind moore --role equivalence --exec 'java LearnLibAdapter.java near-linear'
//
// The first argument names the algorithm; the switches below list the names. A second argument names a cache
// for a learner or a tester to ask through, or the PruningMode of Hopcroft's algorithm.

import com.google.gson.*;
import de.learnlib.acex.AcexAnalyzers;
import de.learnlib.algorithm.LearningAlgorithm;
import de.learnlib.algorithm.adt.config.*;
import de.learnlib.algorithm.adt.learner.ADTLearner;
import de.learnlib.algorithm.dhc.mealy.MealyDHC;
import de.learnlib.algorithm.kv.dfa.KearnsVaziraniDFA;
import de.learnlib.algorithm.kv.mealy.KearnsVaziraniMealy;
import de.learnlib.algorithm.lambda.lstar.*;
import de.learnlib.algorithm.lambda.ttt.dfa.TTTLambdaDFA;
import de.learnlib.algorithm.lambda.ttt.mealy.TTTLambdaMealy;
import de.learnlib.algorithm.lsharp.*;
import de.learnlib.algorithm.lstar.ce.*;
import de.learnlib.algorithm.lstar.closing.ClosingStrategies;
import de.learnlib.algorithm.lstar.dfa.ExtensibleLStarDFA;
import de.learnlib.algorithm.lstar.mealy.ExtensibleLStarMealy;
import de.learnlib.algorithm.lstar.moore.ExtensibleLStarMoore;
import de.learnlib.algorithm.observationpack.dfa.OPLearnerDFA;
import de.learnlib.algorithm.observationpack.mealy.OPLearnerMealy;
import de.learnlib.algorithm.observationpack.moore.OPLearnerMoore;
import de.learnlib.algorithm.ttt.dfa.*;
import de.learnlib.algorithm.ttt.mealy.TTTLearnerMealy;
import de.learnlib.algorithm.ttt.moore.TTTLearnerMoore;
import de.learnlib.counterexample.LocalSuffixFinders;
import de.learnlib.filter.cache.LearningCache;
import de.learnlib.filter.cache.dfa.DFACaches;
import de.learnlib.filter.cache.mealy.MealyCaches;
import de.learnlib.filter.cache.moore.MooreCaches;
import de.learnlib.oracle.*;
import de.learnlib.oracle.equivalence.*;
import de.learnlib.query.*;
import de.learnlib.util.moore.MooreUtil;
import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.*;
import net.automatalib.alphabet.Alphabet;
import net.automatalib.alphabet.impl.Alphabets;
import net.automatalib.automaton.*;
import net.automatalib.automaton.fsa.impl.CompactDFA;
import net.automatalib.automaton.transducer.impl.*;
import net.automatalib.serialization.dot.*;
import net.automatalib.util.automaton.Automata;
import net.automatalib.util.automaton.fsa.MutableDFAs;
import net.automatalib.util.automaton.minimizer.HopcroftMinimizer;
import net.automatalib.util.partitionrefinement.PruningMode;
import net.automatalib.word.Word;

// The types are raw because the kind of machine, and so the type of an answer, is known only at run time.
@SuppressWarnings({"rawtypes", "unchecked"})
public class LearnLibAdapter {
    static final Gson GSON = new Gson();
    static final BufferedReader IN = new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    static final PrintStream OUT = new PrintStream(System.out, true, StandardCharsets.UTF_8);
    static final int BATCH = 100; // test words to a message, which saves round trips

    /** The suite has ended the case. */
    static class Stop extends RuntimeException {}

    /** A machine in nerode/1. */
    static class Machine {
        String format = "nerode/1";
        String kind;
        List<String> alphabet;
        Integer start;
        List<List<Integer>> transitions = new ArrayList<>();
        List<Integer> accepting;
        List<Object> outputs;
    }

    /** A message from the suite. */
    static class Message {
        String type;
        String role = "learner";
        String kind;
        List<String> alphabet;
        int max_states;
        Machine automaton;
        Machine other;
        List<Object> values;
        List<String> word;
    }

    final String kind;
    final Alphabet<String> alphabet;

    LearnLibAdapter(Message start) {
        kind = start.kind;
        alphabet = Alphabets.fromList(start.alphabet);
    }

    public static void main(String[] args) throws Exception {
        String name = args[0];
        String option = args.length > 1 ? args[1] : null;
        for (String line = IN.readLine(); line != null; line = IN.readLine()) {
            Message start = GSON.fromJson(line, Message.class);
            LearnLibAdapter adapter = new LearnLibAdapter(start);
            try {
                switch (start.role) {
                    case "learner" -> adapter.learn(name, adapter.oracle(option));
                    case "tester" -> adapter.test(name, adapter.oracle(option), start.automaton, start.max_states);
                    case "minimizer" -> adapter.minimize(name, option, start.automaton);
                    case "equivalence" -> adapter.compare(name, start.automaton, start.other);
                    default -> throw unknown(start.role);
                }
            } catch (Stop stop) {
                // Wait for the next case.
            }
        }
    }

    void learn(String name, MembershipOracle oracle) {
        LearningAlgorithm learner = learner(name, oracle);
        learner.startLearning();
        while (true) {
            Machine hypothesis = encode((UniversalDeterministicAutomaton) learner.getHypothesisModel(), alphabet);
            Message reply = ask(Map.of("type", "equivalence", "hypothesis", hypothesis));
            if (reply.type.equals("equivalent")) {
                return;
            }
            Word<String> word = Word.fromList(reply.word);
            learner.refineHypothesis(new DefaultQuery(word, oracle.answerQuery(word)));
        }
    }

    /** Returns a learner with the defaults of its builder. */
    LearningAlgorithm learner(String name, MembershipOracle oracle) {
        var search = AcexAnalyzers.BINARY_SEARCH_BWD;
        var finder = LocalSuffixFinders.RIVEST_SCHAPIRE;
        return switch (name + " " + kind) {
            case "kv dfa" -> new KearnsVaziraniDFA(alphabet, oracle, true, AcexAnalyzers.LINEAR_FWD);
            case "kv mealy" -> new KearnsVaziraniMealy(alphabet, oracle, true, AcexAnalyzers.LINEAR_FWD);
            case "ttt dfa" -> new TTTLearnerDFA(alphabet, oracle, search);
            case "ttt mealy" -> new TTTLearnerMealy(alphabet, oracle, search);
            case "ttt moore" -> new TTTLearnerMoore(alphabet, oracle, search);
            case "prefix-ttt dfa" -> new PrefixTTTLearnerDFA(alphabet, oracle, search);
            case "op dfa" -> new OPLearnerDFA(alphabet, oracle, finder, true, true);
            case "op mealy" -> new OPLearnerMealy(alphabet, oracle, finder, true);
            case "op moore" -> new OPLearnerMoore(alphabet, oracle, finder, true);
            case "l-lambda dfa" -> new LLambdaDFA(alphabet, oracle);
            case "l-lambda mealy" -> new LLambdaMealy(alphabet, oracle);
            case "ttt-lambda dfa" -> new TTTLambdaDFA(alphabet, oracle);
            case "ttt-lambda mealy" -> new TTTLambdaMealy(alphabet, oracle);
            case "dhc mealy" -> new MealyDHC(alphabet, oracle);
            case "adt mealy" -> new ADTLearner(alphabet, adaptive(oracle), LeafSplitters.DEFAULT_SPLITTER,
                    ADTExtenders.EXTEND_BEST_EFFORT, SubtreeReplacers.LEVELED_BEST_EFFORT);
            case "lsharp mealy" -> new LSharpMealy(alphabet, adaptive(oracle), Rule2.ADS, Rule3.ADS,
                    null, null, new Random(0));
            default -> lstar(name, oracle);
        };
    }

    LearningAlgorithm lstar(String name, MembershipOracle oracle) {
        ObservationTableCEXHandler handler = switch (name) {
            case "lstar" -> ObservationTableCEXHandlers.CLASSIC_LSTAR;
            case "rs" -> ObservationTableCEXHandlers.RIVEST_SCHAPIRE;
            case "maler-pnueli" -> ObservationTableCEXHandlers.MALER_PNUELI;
            case "shahbaz" -> ObservationTableCEXHandlers.SHAHBAZ;
            case "suffix1by1" -> ObservationTableCEXHandlers.SUFFIX1BY1;
            default -> throw unknown(name + " " + kind);
        };
        var closing = ClosingStrategies.CLOSE_FIRST;
        return switch (kind) {
            case "dfa" -> new ExtensibleLStarDFA(alphabet, oracle, List.of(), handler, closing);
            case "mealy" -> new ExtensibleLStarMealy(alphabet, oracle, List.of(), handler, closing);
            default -> new ExtensibleLStarMoore(alphabet, oracle, List.of(), handler, closing);
        };
    }

    void test(String name, MembershipOracle oracle, Machine given, int maxStates) {
        MutableDeterministic hypothesis = decode(given);
        HopcroftMinimizer.minimizeUniversalInvasive(hypothesis, alphabet); // testers assume that it is minimal
        int depth = Math.max(0, maxStates - hypothesis.size());
        EquivalenceOracle tester = switch (name) {
            case "w" -> new WMethodEQOracle(oracle, depth, 0, BATCH);
            case "wp" -> new WpMethodEQOracle(oracle, depth, 0, BATCH);
            case "incremental-w" -> new IncrementalWMethodEQOracle(oracle, alphabet, depth, BATCH);
            default -> throw unknown(name);
        };
        DefaultQuery found = tester.findCounterExample(hypothesis, alphabet);
        if (oracle instanceof LearningCache cache) { // it has seen every test, so it must reach the same verdict
            found = cache.createCacheConsistencyTest().findCounterExample(hypothesis, alphabet);
        }
        if (found != null && kind.equals("moore")) { // LearnLib compares every output, and Nerode only the last
            found = MooreUtil.shortenCounterExample((CompactMoore) hypothesis, found);
        }
        sendVerdict(found == null ? null : found.getInput());
    }

    void minimize(String name, String option, Machine given) throws Exception {
        PruningMode pruning = option == null ? PruningMode.PRUNE_AFTER : PruningMode.valueOf(option);
        MutableDeterministic machine = decode(given);
        Collection<String> symbols = alphabet;
        UniversalDeterministicAutomaton result = switch (name) {
            case "block" -> Automata.minimize(machine, alphabet, create());
            case "block-invasive" -> Automata.invasiveMinimize(machine, alphabet);
            // These two are for complete machines only: check them with --complete.
            case "hopcroft-invasive" -> HopcroftMinimizer.minimizeUniversalInvasive(machine, alphabet);
            case "hopcroft" -> switch (kind) {
                case "dfa" -> HopcroftMinimizer.minimizeDFA((CompactDFA) machine, alphabet, pruning);
                case "mealy" -> HopcroftMinimizer.minimizeMealy((CompactMealy) machine, alphabet, pruning);
                default -> HopcroftMinimizer.minimizeUniversal(machine, alphabet, pruning);
            };
            case "hopcroft-partial" -> switch (kind) {
                case "dfa" -> HopcroftMinimizer.minimizePartialDFA((CompactDFA) machine, alphabet, pruning);
                case "mealy" -> HopcroftMinimizer.minimizePartialMealy((CompactMealy) machine, alphabet, pruning);
                default -> HopcroftMinimizer.minimizePartialUniversal(machine, alphabet, pruning);
            };
            case "dot" -> {
                StringBuilder dot = new StringBuilder();
                GraphDOT.write(machine, alphabet, dot);
                DOTInputModelDeserializer<Integer, String, ?> parser = switch (kind) {
                    case "dfa" -> DOTParsers.dfa();
                    case "mealy" -> DOTParsers.mealy();
                    default -> DOTParsers.moore();
                };
                var read = parser.readModel(dot.toString().getBytes(StandardCharsets.UTF_8));
                symbols = new HashSet<>(read.alphabet); // a drawing has only the symbols on its edges
                yield (UniversalDeterministicAutomaton) read.model;
            }
            default -> throw unknown(name);
        };
        send(Map.of("type", "result", "hypothesis", encode(result, symbols)));
    }

    void compare(String name, Machine first, Machine second) {
        MutableDeterministic a = decode(first);
        MutableDeterministic b = decode(second);
        if (kind.equals("dfa")) { // AutomataLib tells a missing transition from a rejecting sink; Nerode does not
            MutableDFAs.complete((CompactDFA) a, alphabet);
            MutableDFAs.complete((CompactDFA) b, alphabet);
        }
        sendVerdict(switch (name) {
            case "near-linear" -> Automata.findSeparatingWord(a, b, alphabet);
            case "shortest" -> Automata.findShortestSeparatingWord(a, b, alphabet);
            default -> throw unknown(name);
        });
    }

    /** Returns the suite's target, behind the named cache if there is one. */
    MembershipOracle oracle(String cache) {
        MembershipOracle<String, Object> suite = this::answer;
        MembershipOracle target = suite;
        if (cache == null) {
            return target;
        }
        return switch (cache + " " + kind) {
            case "dag-cache dfa" -> DFACaches.createDAGCache(alphabet, target);
            case "dag-cache mealy" -> MealyCaches.createDAGCache(alphabet, target);
            case "dag-cache moore" -> MooreCaches.createDAGCache(alphabet, target);
            case "tree-cache dfa" -> DFACaches.createTreeCache(alphabet, target);
            case "tree-cache mealy" -> MealyCaches.createTreeCache(alphabet, target);
            case "tree-cache moore" -> MooreCaches.createTreeCache(alphabet, target);
            case "hash-cache dfa" -> DFACaches.createHashCache(target);
            default -> throw unknown(cache + " " + kind);
        };
    }

    void answer(Collection<? extends Query<String, Object>> queries) {
        if (queries.isEmpty()) {
            return;
        }
        var words = queries.stream().map(query -> query.getInput().asList()).toList();
        var values = ask(Map.of("type", "membership", "words", words, "prefixes", kind.equals("moore"))).values;
        Iterator<Object> next = values.iterator();
        for (Query<String, Object> query : queries) {
            Object value = next.next();
            if (value instanceof List outputs) { // LearnLib wants only those from the end of the prefix on
                value = Word.fromList(outputs).subWord(query.getPrefix().length());
            }
            query.answer(value);
        }
    }

    /** Answers adaptive queries by asking for each word so far, so that a cache can stand between. */
    static AdaptiveMembershipOracle<String, String> adaptive(MembershipOracle<String, Word<String>> oracle) {
        return queries -> {
            for (AdaptiveQuery<String, String> query : queries) {
                Word<String> word = Word.epsilon();
                AdaptiveQuery.Response response;
                do {
                    word = word.append(query.getInput());
                    response = query.processOutput(oracle.answerQuery(word).lastSymbol());
                    if (response == AdaptiveQuery.Response.RESET) {
                        word = Word.epsilon();
                    }
                } while (response != AdaptiveQuery.Response.FINISHED);
            }
        };
    }

    MutableDeterministic create() {
        return switch (kind) {
            case "dfa" -> new CompactDFA<>(alphabet);
            case "mealy" -> new CompactMealy<>(alphabet);
            case "moore" -> new CompactMoore<>(alphabet);
            default -> throw unknown(kind);
        };
    }

    /** Builds a compact machine, whose states are the integers from 0. */
    MutableDeterministic decode(Machine given) {
        MutableDeterministic machine = create();
        int size = given.transitions.size();
        for (int q = 0; q < size; q++) {
            machine.addState(switch (kind) {
                case "dfa" -> given.accepting != null && given.accepting.contains(q);
                case "moore" -> given.outputs.get(q);
                default -> null;
            });
        }
        machine.setInitialState(given.start);
        for (int q = 0; q < size; q++) {
            for (int i = 0; i < given.alphabet.size(); i++) {
                Integer next = given.transitions.get(q).get(i);
                if (next != null) {
                    Object output = kind.equals("mealy") ? ((List) given.outputs.get(q)).get(i) : null;
                    machine.setTransition(q, given.alphabet.get(i), next, output);
                }
            }
        }
        return machine;
    }

    /** Writes a machine that knows the given symbols, and has no transition on the others. */
    <S, T> Machine encode(UniversalDeterministicAutomaton<S, String, T, ?, ?> machine, Collection<String> symbols) {
        Map<S, Integer> index = new LinkedHashMap<>();
        machine.getStates().forEach(state -> index.put(state, index.size()));
        Machine encoded = new Machine();
        encoded.kind = kind;
        encoded.alphabet = new ArrayList<>(alphabet);
        encoded.start = index.get(machine.getInitialState());
        encoded.accepting = kind.equals("dfa") ? new ArrayList<>() : null;
        encoded.outputs = kind.equals("dfa") ? null : new ArrayList<>();
        for (S state : index.keySet()) {
            List<Integer> successors = new ArrayList<>();
            List<Object> outputs = new ArrayList<>();
            for (String symbol : alphabet) {
                T transition = symbols.contains(symbol) ? machine.getTransition(state, symbol) : null;
                successors.add(transition == null ? null : index.get(machine.getSuccessor(transition)));
                outputs.add(transition == null ? null : machine.getTransitionProperty(transition));
            }
            encoded.transitions.add(successors);
            if (!kind.equals("dfa")) {
                encoded.outputs.add(kind.equals("mealy") ? outputs : machine.getStateProperty(state));
            } else if ((Boolean) machine.getStateProperty(state)) {
                encoded.accepting.add(index.get(state));
            }
        }
        return encoded;
    }

    static void sendVerdict(Word<String> word) {
        send(word == null ? Map.of("type", "equivalent") : Map.of("type", "counterexample", "word", word.asList()));
    }

    static void send(Map<String, ?> message) {
        OUT.println(GSON.toJson(message));
    }

    static Message ask(Map<String, ?> message) {
        send(message);
        try {
            Message reply = GSON.fromJson(IN.readLine(), Message.class);
            if (reply == null || reply.type.equals("stop")) {
                throw new Stop();
            }
            return reply;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static IllegalArgumentException unknown(String name) {
        return new IllegalArgumentException("the adapter has no " + name);
    }
}
