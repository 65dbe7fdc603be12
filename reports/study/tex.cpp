#include "scarp/reports/study/tex.hpp"

#include <fmt/core.h>
#include <glib.h>

#include <algorithm>
#include <optional>

#include "scarp/core/error.hpp"
#include "scarp/reports/escape.hpp"

namespace scarp {
namespace {

// Each table is a list of NAME=MEANING between spaces.
constexpr std::string_view letters =
    " alpha=α beta=β gamma=γ delta=δ epsilon=ϵ varepsilon=ε zeta=ζ eta=η theta=θ vartheta=ϑ iota=ι kappa=κ"
    " lambda=λ mu=μ nu=ν xi=ξ pi=π rho=ρ sigma=σ tau=τ upsilon=υ phi=ϕ varphi=φ chi=χ psi=ψ omega=ω ell=ℓ"
    " partial=∂ hbar=ℏ ";
constexpr std::string_view upright_letters =
    " Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ Pi=Π Sigma=Σ Upsilon=Υ Phi=Φ Psi=Ψ Omega=Ω infty=∞ nabla=∇"
    " emptyset=∅ ldots=… dots=… cdots=⋯ vdots=⋮ ddots=⋱ prime=′ degree=° top=⊤ %=% $=$ #=# &=& _=_ ";
constexpr std::string_view operators =
    " cdot=⋅ times=× div=÷ pm=± mp=∓ ast=∗ star=⋆ circ=∘ le=≤ leq=≤ ge=≥ geq=≥ ne=≠ neq=≠ ll=≪ gg=≫ lt=< gt=>"
    " approx=≈ sim=∼ simeq=≃ equiv=≡ propto=∝ to=→ rightarrow=→ leftarrow=← gets=← mapsto=↦ Rightarrow=⇒"
    " implies=⟹ iff=⟺ leftrightarrow=↔ in=∈ notin=∉ subset=⊂ subseteq=⊆ cup=∪ cap=∩ setminus=∖ forall=∀"
    " exists=∃ perp=⊥ parallel=∥ mid=∣ wedge=∧ vee=∨ oplus=⊕ otimes=⊗ int=∫ iint=∬ oint=∮ bmod=mod ";
constexpr std::string_view fences =
    " {={ }=} |=‖ langle=⟨ rangle=⟩ lfloor=⌊ rfloor=⌋ lceil=⌈ rceil=⌉ vert=| lvert=| rvert=| Vert=‖ lVert=‖ "
    "rVert=‖ ";
constexpr std::string_view with_limits =
    " sum=∑ prod=∏ bigcup=⋃ bigcap=⋂ lim=lim max=max min=min sup=sup inf=inf ";
constexpr std::string_view functions =
    " sin= cos= tan= cot= sec= csc= arcsin= arccos= arctan= sinh= cosh= tanh= exp= log= ln= det= dim= arg= "
    "deg= gcd= Pr= ";
constexpr std::string_view accents =
    " hat=ˆ widehat=ˆ bar=¯ overline=‾ tilde=˜ widetilde=˜ vec=→ dot=˙ ddot=¨ ";
constexpr std::string_view ems_of_space = " ,=0.17 :=0.22 ;=0.28 !=0 quad=1 qquad=2 ";
/// They ask for sizes and places that MathML chooses itself.
constexpr std::string_view hints =
    " big= Big= bigg= Bigg= bigl= bigr= Bigl= Bigr= displaystyle= textstyle= limits= nolimits= ";
/// The brackets round each kind of table, where a dot is none.
constexpr std::string_view tables = " matrix=.. pmatrix=() bmatrix=[] vmatrix=|| cases={. aligned=.. ";

/// Unicode has each alphabet from A to Z and then from a to z, but for the letters that it had already.
struct Alphabet {
  std::string_view command;
  gunichar first;
  std::string_view exceptions;
};
constexpr Alphabet alphabets[] = {{"mathbf", 0x1d400},
                                  {"boldsymbol", 0x1d468},
                                  {"mathit", 0x1d434, " h=ℎ "},
                                  {"mathcal", 0x1d49c, " B=ℬ E=ℰ F=ℱ H=ℋ I=ℐ L=ℒ M=ℳ R=ℛ e=ℯ g=ℊ o=ℴ "},
                                  {"mathbb", 0x1d538, " C=ℂ H=ℍ N=ℕ P=ℙ Q=ℚ R=ℝ Z=ℤ "}};

constexpr std::string_view thin_space = R"(<mspace width="0.17em"></mspace>)";
constexpr int deepest = 50;

std::optional<std::string_view> look_up(std::string_view table, std::string_view name) {
  const std::size_t at = table.find(fmt::format(" {}=", name));
  if (at == std::string_view::npos) return std::nullopt;
  table.remove_prefix(at + name.size() + 2);
  return table.substr(0, table.find(' '));
}

std::string element(std::string_view tag, std::string_view inside, std::string_view attributes = "") {
  return fmt::format("<{0}{1}{2}>{3}</{0}>", tag, attributes.empty() ? "" : " ", attributes, inside);
}

/// All of an author's text passes through here.
std::string token(std::string_view tag, std::string_view text, std::string_view attributes = "") {
  return element(tag, escape_markdown_alt(text), attributes);
}

std::string upright(std::string_view text) { return token("mi", text, R"(mathvariant="normal")"); }
std::string bracket(std::string_view text) {
  return text == "." ? "" : token("mo", text, R"(stretchy="true")");
}

/// Reads by recursive descent. A command is a backslash and its name; any other token is one character.
class TexReader {
 public:
  explicit TexReader(std::string_view tex) : whole_(tex), rest_(tex) {}

  std::string formula() {
    std::string all = row();
    if (!peek().empty()) reject(fmt::format("'{}' is out of place", peek()));
    return all;
  }

 private:
  struct Atom {
    std::string mathml;
    bool has_limits = false;
    bool is_function = false;
  };

  [[noreturn]] void reject(const std::string& cause) const {
    refuse(fmt::format("in the formula '{}', {}. If it is no formula, write \\$ for each dollar sign", whole_,
                       cause));
  }

  /// Empty at the end.
  std::string_view peek() {
    rest_.remove_prefix(std::min(rest_.find_first_not_of(' '), rest_.size()));
    if (rest_.empty()) return rest_;
    const std::size_t start = rest_[0] == '\\' && rest_.size() > 1 ? 1 : 0;
    std::size_t end = start;
    while (start > 0 && end < rest_.size() && g_ascii_isalpha(rest_[end])) ++end;
    return rest_.substr(0, end > start ? end : g_utf8_next_char(&rest_[start]) - rest_.data());
  }

  std::string_view next() {
    const std::string_view found = peek();
    rest_.remove_prefix(found.size());
    return found;
  }

  bool accept(std::string_view wanted) { return peek() == wanted && !next().empty(); }

  void expect(std::string_view wanted) {
    if (!accept(wanted)) reject(fmt::format("a '{}' is missing", wanted));
  }

  bool is_at_end_of_row() {
    return std::ranges::count(
               std::initializer_list<std::string_view>{"", "}", "&", "\\\\", "\\right", "\\end"}, peek()) > 0;
  }

  std::string row(std::string_view until = "") {
    std::string all;
    while (!is_at_end_of_row() && peek() != until) {
      const bool follows_operand = !all.empty() && !all.ends_with("</mo>");
      const bool is_sign = peek() == "-" || peek() == "+";
      Atom base = peek() == "^" || peek() == "_" ? Atom{element("mrow", "")} : atom(true);
      // MathML takes a sign for a prefix only at the start of a row.
      if (is_sign && !follows_operand && !ends_in_closing_bracket(all))
        base.mathml.insert(3, R"( form="prefix")");
      if (base.is_function && follows_operand) all += thin_space;
      all += scripted(base);
      if (base.is_function && peek() != "(" && peek() != "[" && peek() != "\\left") all += thin_space;
    }
    return element("mrow", all);
  }

  static bool ends_in_closing_bracket(std::string_view mathml) {
    return std::ranges::any_of(
        std::initializer_list<std::string_view>{")", "]", "}", "|", "‖", "⟩", "⌋", "⌉", "!"},
        [&](std::string_view text) { return mathml.ends_with(escape_markdown_alt(text) + "</mo>"); });
  }

  std::string scripted(const Atom& base) {
    std::string below;
    std::string above;
    while (accept("\\limits") || accept("\\nolimits")) continue;
    for (;;) {
      if (accept("'")) {
        above += upright("′");
      } else if (accept("^")) {
        above += argument();
      } else if (accept("_")) {
        below += argument();
      } else {
        break;
      }
    }
    if (below.empty() && above.empty()) return base.mathml;
    const std::string tag = fmt::format("m{}{}",
                                        below.empty()     ? ""
                                        : base.has_limits ? "under"
                                                          : "sub",
                                        above.empty()     ? ""
                                        : base.has_limits ? "over"
                                                          : "sup");
    return element(tag, base.mathml + (below.empty() ? "" : element("mrow", below)) +
                            (above.empty() ? "" : element("mrow", above)));
  }

  std::string argument() {
    if (is_at_end_of_row() || peek() == "^" || peek() == "_") reject("an argument is missing");
    return atom(false).mathml;
  }

  /// The letters between braces, or one token.
  std::string raw_argument() {
    if (is_at_end_of_row()) reject("an argument is missing");
    if (!accept("{")) return std::string(next());
    std::string text;
    for (; !rest_.empty() && rest_[0] != '}'; rest_.remove_prefix(1)) {
      if (rest_[0] == '{' || (rest_[0] == '\\' && rest_.size() > 1 && g_ascii_isalpha(rest_[1])))
        reject("only plain letters can stand in text or in another alphabet");
      if (rest_[0] == '\\' && rest_.size() > 1) rest_.remove_prefix(1);
      text += rest_[0] == ' ' ? "\u00a0" : std::string(1, rest_[0]);  // MathML would trim a space.
    }
    expect("}");
    return text;
  }

  Atom atom(bool takes_whole_number) {
    if (++depth_ > deepest) reject("groups are nested too deeply");
    const std::string_view first = next();
    Atom made = first.size() > 1 && first[0] == '\\' ? command(first.substr(1))
                                                     : Atom{plain(first, takes_whole_number)};
    --depth_;
    return made;
  }

  std::string plain(std::string_view first, bool takes_whole_number) {
    if (first == "{") {
      std::string group = row();
      expect("}");
      return group;
    }
    if (g_ascii_isdigit(first[0])) {
      const std::size_t more =
          takes_whole_number ? std::min(rest_.find_first_not_of("0123456789."), rest_.size()) : 0;
      rest_.remove_prefix(more);
      return element("mn", {first.data(), 1 + more});
    }
    if (first == "~") return token("mtext", "\u00a0");
    if (first == "/") return upright(first);
    if (g_unichar_isalpha(g_utf8_get_char(first.data()))) return token("mi", first);
    if (first.find_first_of("()[]|") == 0) return fence(first);
    return token("mo", first == "-" ? "−" : first == "*" ? "∗" : first);
  }

  /// Only \left and \right make a bracket grow.
  static std::string fence(std::string_view text) {
    return token("mo", text, R"(stretchy="false" lspace="0" rspace="0")");
  }

  std::string delimiter() {
    const std::string_view given = next();
    if (given.size() == 1 && given.find_first_of("()[]|./") == 0) return bracket(given);
    const auto named = given.starts_with('\\') ? look_up(fences, given.substr(1)) : std::nullopt;
    if (!named) reject("\\left and \\right each need a bracket");
    return bracket(*named);
  }

  std::string in_alphabet(const Alphabet& alphabet) {
    std::string text;
    for (const char letter : raw_argument()) {
      char bytes[6] = {letter};
      const gunichar place = g_ascii_isupper(letter) ? letter - 'A' : 26 + letter - 'a';
      const std::size_t length =
          g_ascii_isalpha(letter) ? g_unichar_to_utf8(alphabet.first + place, bytes) : 1;
      text += look_up(alphabet.exceptions, {&letter, 1}).value_or(std::string_view(bytes, length));
    }
    return upright(text);
  }

  std::string table() {
    const std::string name = raw_argument();
    const auto brackets = look_up(tables, name);
    if (!brackets) reject(fmt::format("the environment '{}' is unknown", name));
    std::string rows;
    do {
      std::string cells;
      do {
        const char* side = name == "aligned" && cells.empty() ? "right" : "left";
        const std::string style = fmt::format(R"(style="text-align: {0}; text-align: -webkit-{0}{1}")", side,
                                              name == "aligned" ? "; padding-inline: 0" : "");
        // The empty operand keeps the space round a relation that opens a cell.
        std::string cell = row();
        if (name == "aligned" && !cells.empty()) cell.insert(cell.find('>') + 1, element("mi", ""));
        cells += element("mtd", cell, name.ends_with("matrix") ? "" : style);
      } while (accept("&"));
      rows += element("mtr", cells);
    } while (accept("\\\\") && peek() != "\\end");
    expect("\\end");
    if (raw_argument() != name) reject(fmt::format("\\end{{{}}} is missing", name));
    return element("mrow", bracket(brackets->substr(0, 1)) +
                               element("mtable", rows, name == "aligned" ? R"(displaystyle="true")" : "") +
                               bracket(brackets->substr(1)));
  }

  Atom command(std::string_view name) {
    if (name == " ") return {token("mtext", "\u00a0")};
    if (const auto text = look_up(letters, name)) return {token("mi", *text)};
    if (const auto text = look_up(upright_letters, name)) return {upright(*text)};
    if (const auto text = look_up(operators, name)) return {token("mo", *text, R"(stretchy="false")")};
    if (const auto text = look_up(fences, name)) return {fence(*text)};
    if (const auto text = look_up(with_limits, name))
      return {token("mo", *text, R"(movablelimits="true" lspace="0" rspace="0.17em")"), true};
    if (const auto ems = look_up(ems_of_space, name))
      return {element("mspace", "", fmt::format(R"(width="{}em")", *ems))};
    if (const auto mark = look_up(accents, name))
      return {element("mover", argument() + token("mo", *mark), R"(accent="true")")};
    if (look_up(hints, name)) return {element("mrow", "")};
    if (look_up(functions, name)) return {.mathml = upright(name), .is_function = true};
    if (name == "operatorname") return {.mathml = upright(raw_argument()), .is_function = true};
    if (name == "mathrm") return {upright(raw_argument())};
    if (name == "text" || name == "textrm") return {token("mtext", raw_argument())};
    if (name == "begin") return {table()};
    for (const Alphabet& alphabet : alphabets) {
      if (name == alphabet.command) return {in_alphabet(alphabet)};
    }
    if (name == "frac" || name == "tfrac" || name == "dfrac" || name == "binom") {
      std::string parts = argument();
      parts += argument();
      if (name == "binom")
        return {
            element("mrow", bracket("(") + element("mfrac", parts, R"(linethickness="0")") + bracket(")"))};
      return {element("mfrac", parts, name == "tfrac" ? R"(displaystyle="false")" : "")};
    }
    if (name == "sqrt") {
      if (!accept("[")) return {element("msqrt", argument())};
      const std::string index = row("]");
      expect("]");
      return {element("mroot", argument() + index)};
    }
    if (name != "left") reject(fmt::format("the command \\{} is unknown", name));
    std::string inside = delimiter();
    inside += row();
    expect("\\right");
    return {element("mrow", inside + delimiter())};
  }

  std::string_view whole_;
  std::string_view rest_;
  int depth_ = 0;
};

}  // namespace

std::string to_mathml(std::string_view tex, FormulaStyle style) {
  return element("math", TexReader(tex).formula(),
                 style == FormulaStyle::display ? R"(display="block")" : "");
}

}  // namespace scarp
