// King of Tokyo with Tokyo Tower, and its adapter. Copy it, and put your engine in `playTurn`.
// It needs Java 17 and Gson 2.10 or later. With Debian's package libgoogle-gson-java:
//   kotx conform --engine "java -cp /usr/share/java/gson.jar examples/Starter.java"
// Or fetch Gson with Maven, and use `-cp gson-2.10.1.jar`:
//   mvn dependency:copy -Dartifact=com.google.code.gson:gson:2.10.1 -DoutputDirectory=.

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.Gson;
import com.google.gson.annotations.SerializedName;
import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

public class Starter {
  static final Map<String, Object> CAPABILITIES = Map.of(
      "protocol", 1,
      "name", "Java starter",
      "games", List.of("tokyo"),
      "parts", List.of("tower"),
      "refuses", true,
      "keys", List.of("health", "stars", "energy", "place", "eliminated", "levels"));

  // The rules.

  static final List<String> LEVELS = List.of("bottom", "middle", "top");

  static class Monster {
    String id;
    int health;
    int stars;
    int energy;
    String place;
    boolean eliminated;
    List<String> levels = new ArrayList<>();

    boolean inTokyo() {
      return !place.equals("outside");
    }

    void heal(int amount) {
      health = Math.min(10, health + amount);
    }
  }

  record Game(List<Monster> monsters, boolean tower) {
    List<Monster> living() {
      return monsters.stream().filter(monster -> !monster.eliminated).toList();
    }

    Optional<Monster> occupant(String place) {
      return monsters.stream().filter(monster -> monster.place.equals(place)).findFirst();
    }

    List<Monster> rivals(Monster me) {
      var clockwise = new ArrayList<>(monsters);
      Collections.rotate(clockwise, -monsters.indexOf(me));
      return clockwise.stream().filter(monster -> monster != me && !monster.eliminated).toList();
    }
  }

  /** Plays one turn. Returns the winners, or null if the game goes on. */
  static List<Monster> playTurn(Game game, Monster me, Script script) throws Stuck {
    if (me.inTokyo()) me.stars += 2;
    if (me.levels.contains("bottom")) me.heal(1);
    if (me.levels.contains("middle")) {
      me.heal(1);
      me.energy += 1;
    }

    List<String> dice = roll(me, script);
    boolean claims = game.tower() && me.inTokyo() && Collections.frequency(dice, "1") >= 4;
    for (int number = 1; number <= 3; number++) {
      int count = Collections.frequency(dice, String.valueOf(number));
      if (count >= 3) me.stars += number + count - 3;
    }
    if (!me.inTokyo()) me.heal(Collections.frequency(dice, "heart"));
    me.energy += Collections.frequency(dice, "energy");
    int smashes = Collections.frequency(dice, "smash");
    List<Monster> wounded = smashes > 0 ? attack(game, me, smashes) : List.of();
    if (claims && claim(game, me).equals("top")) return List.of(me);

    for (Monster monster : wounded) {
      if (!monster.inTokyo()) continue;
      var choice = script.ask(monster, "yield", c -> c.verb().equals("yield"));
      if (choice.isPresent()) monster.place = "outside";
    }
    for (String place : game.living().size() >= 5 ? List.of("city", "bay") : List.of("city")) {
      if (me.inTokyo() || game.occupant(place).isPresent()) continue;
      me.place = place;
      me.stars += 1;
    }

    if (me.stars >= 20) return List.of(me);
    int most = game.living().stream().mapToInt(monster -> monster.stars).max().orElse(0);
    if (most < 20 && game.living().size() >= 2) return null;
    return game.living().stream().filter(monster -> monster.stars == most).toList();
  }

  static List<String> roll(Monster me, Script script) throws Stuck {
    var dice = new ArrayList<>(script.firstRoll(6));
    for (int rerolls = 0; rerolls < 2; rerolls++) {
      var choice = script.ask(me, "roll", c -> c.verb().equals("reroll") && shows(dice, c.args()));
      if (choice.isEmpty()) break;
      List<String> faces = choice.get().args();
      faces.forEach(dice::remove);
      dice.addAll(script.throwDice(faces.size()));
    }
    return dice;
  }

  /** Whether the dice show all of these faces. */
  static boolean shows(List<String> dice, List<String> faces) {
    return faces.stream()
        .allMatch(face -> Collections.frequency(faces, face) <= Collections.frequency(dice, face));
  }

  static List<Monster> attack(Game game, Monster me, int smashes) {
    var targets = game.rivals(me).stream().filter(m -> m.inTokyo() != me.inTokyo()).toList();
    for (Monster monster : targets) {
      monster.health = Math.max(0, monster.health - smashes);
      if (monster.health > 0) continue;
      monster.eliminated = true;
      monster.place = "outside";
      monster.energy = 0;
      monster.levels.clear();
    }
    if (game.living().size() < 5) {
      String place = game.occupant("city").isPresent() ? "outside" : "city";
      game.occupant("bay").ifPresent(monster -> monster.place = place);
    }
    return targets;
  }

  static String claim(Game game, Monster me) {
    String level = LEVELS.stream().filter(l -> !me.levels.contains(l)).findFirst().orElseThrow();
    for (Monster monster : game.monsters()) monster.levels.remove(level);
    me.levels.add(level);
    return level;
  }

  // The adapter. Gson reads a request into these records, and ignores the keys that they lack.

  static final Gson GSON = new Gson();

  record Request(String type, long seq, @SerializedName("case") Case given) {}

  record Case(List<String> parts, List<String> seats, Position position, List<Turn> turns) {}

  record Position(Map<String, Monster> seats) {}

  record Turn(
      String by,
      List<String> dice,
      @SerializedName("throws") List<List<String>> otherThrows,
      List<Choice> choices,
      List<Choice> attempts) {}

  record Choice(String seat, String verb, List<String> args, String moment) {}

  static class Stuck extends Exception {
    private static final long serialVersionUID = 1;

    Stuck(String reason) {
      super(reason);
    }
  }

  /** One turn's dice and choices, handed out as the rules ask for them. */
  static class Script {
    static final Map<String, String> PASSIVE = Map.of("roll", "stop", "yield", "stay");

    final Turn turn;
    final List<List<String>> dice = new ArrayList<>();
    final Set<Choice> accepted = new HashSet<>();

    Script(Turn turn) {
      this.turn = turn;
      if (!turn.dice().isEmpty()) dice.add(turn.dice());
    }

    List<String> firstRoll(int count) throws Stuck {
      return next(dice, count);
    }

    List<String> throwDice(int count) throws Stuck {
      return next(turn.otherThrows(), count);
    }

    static List<String> next(List<List<String>> queue, int count) throws Stuck {
      if (queue.isEmpty() || queue.get(0).size() != count) {
        throw new Stuck("the script has no throw of " + count + " dice");
      }
      return queue.remove(0);
    }

    /** The monster's next choice at this moment if it is legal, or empty to do nothing. */
    Optional<Choice> ask(Monster monster, String moment, Predicate<Choice> isLegal) {
      Predicate<Choice> due =
          c -> c.seat().equals(monster.id) && (c.moment() == null || c.moment().equals(moment));
      Predicate<Choice> passive = c -> c.verb().equals(PASSIVE.get(moment));
      Predicate<Choice> allowed = passive.or(isLegal);
      turn.attempts().stream().filter(due.and(allowed)).forEach(accepted::add);
      Optional<Choice> choice = turn.choices().stream().filter(due).findFirst().filter(allowed);
      choice.ifPresent(turn.choices()::remove);
      return choice.filter(passive.negate());
    }

    List<String> attempts() {
      return turn.attempts().stream()
          .map(attempt -> accepted.contains(attempt) ? "accepted" : "refused")
          .toList();
    }

    List<String> leftovers() {
      var unused = new ArrayList<String>();
      for (Choice c : turn.choices()) unused.add(words(c.seat() + " " + c.verb(), c.args()));
      for (List<String> faces : dice) unused.add(words("roll", faces));
      for (List<String> faces : turn.otherThrows()) unused.add(words("roll", faces));
      return unused;
    }

    static String words(String first, List<String> rest) {
      return (first + " " + String.join(" ", rest)).strip();
    }
  }

  static List<Map<String, Object>> run(Case given) {
    Map<String, Monster> seats = given.position().seats();
    seats.forEach((id, monster) -> monster.id = id);
    var monsters = given.seats().stream().map(seats::get).toList();
    var game = new Game(monsters, given.parts().contains("tower"));
    var played = new ArrayList<Map<String, Object>>();
    Monster me = seats.get(given.turns().get(0).by());
    for (Turn turn : given.turns()) {
      var script = new Script(turn);
      var result = new HashMap<String, Object>(Map.of("by", me.id));
      played.add(result);
      try {
        List<Monster> winners = playTurn(game, me, script);
        result.put("state", GSON.toJsonTree(given.position())); // a copy, since play goes on
        result.put("attempts", script.attempts());
        result.put("leftovers", script.leftovers());
        if (winners != null) {
          result.put("winners", winners.stream().map(monster -> monster.id).toList());
          break;
        }
      } catch (Stuck stuck) {
        result.put("stuck", stuck.getMessage());
        break;
      }
      me = game.rivals(me).get(0);
    }
    return played;
  }

  static Map<String, Object> reply(Request request) {
    if (request.type().equals("hello")) return CAPABILITIES;
    return Map.of("seq", request.seq(), "turns", run(request.given()));
  }

  public static void main(String[] args) {
    var in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    var out = new PrintStream(System.out, true, UTF_8);
    in.lines().forEach(line -> out.println(GSON.toJson(reply(GSON.fromJson(line, Request.class)))));
  }
}
