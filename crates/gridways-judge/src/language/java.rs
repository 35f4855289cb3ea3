//! Java wants a file named for its public class, is started by the name of a class, and keeps its own heap.

/// What contest judges call both.
const USUAL_NAME: &str = "Main";
/// Longer marks come before those that they begin with.
const COMMENTS_AND_LITERALS: [(&str, &str); 5] =
    [("//", "\n"), ("/*", "*/"), (r#"""""#, r#"""""#), ("\"", "\""), ("'", "'")];
/// What the virtual machine takes besides its heap.
pub const OVERHEAD_BYTES: u64 = 64 << 20;
pub const OUT_OF_MEMORY: &str = "java.lang.OutOfMemoryError";

/// Judges double a memory limit for Java, whose collector needs room to work in.
pub fn heap_mib(memory_limit: u64) -> u64 {
    (memory_limit >> 20) * 2
}

/// The name that the file must have, and the full name of the class to run.
pub fn names(source: &str) -> (String, String) {
    let words = words(source);
    let (mut depth, mut is_public, mut package) = (0usize, false, String::new());
    let (mut current, mut public, mut main) = (USUAL_NAME, None, None);
    for at in 0..words.len() {
        match (depth, &words[at..]) {
            (_, ["{", ..]) => (depth, is_public) = (depth + 1, false),
            (_, ["}", ..]) => depth = depth.saturating_sub(1),
            (0, ["package", name @ ..]) => {
                package =
                    name.iter().copied().take_while(|&word| word != ";").chain(["."]).collect();
            }
            (0, ["public", ..]) => is_public = true,
            (0, ["class" | "interface" | "enum" | "record", name, ..]) => {
                current = name;
                public = public.or(is_public.then_some(current));
            }
            (1, ["void", "main", "(", ..]) if main.is_none() || public == Some(current) => {
                main = Some(current);
            }
            _ => {}
        }
    }
    let class = main.or(public).unwrap_or(USUAL_NAME);
    (format!("{}.java", public.unwrap_or(class)), package + class)
}

/// The names and single symbols outside comments and literals.
fn words(mut rest: &str) -> Vec<&str> {
    let is_in_name = |character: char| character.is_alphanumeric() || "_$".contains(character);
    let mut words = Vec::new();
    while let Some(first) = rest.chars().next() {
        if let Some((open, close)) =
            COMMENTS_AND_LITERALS.iter().find(|(open, _)| rest.starts_with(open))
        {
            rest = after(&rest[open.len()..], close, open == close);
            continue;
        }
        let name = rest.find(|character| !is_in_name(character)).unwrap_or(rest.len());
        let (word, later) = rest.split_at(name.max(first.len_utf8()));
        words.extend((!first.is_whitespace()).then_some(word));
        rest = later;
    }
    words
}

fn after<'a>(text: &'a str, close: &str, has_escapes: bool) -> &'a str {
    let mut characters = text.chars();
    loop {
        if let Some(rest) = characters.as_str().strip_prefix(close) {
            return rest;
        }
        match characters.next() {
            None => return "",
            Some('\\') if has_escapes => drop(characters.next()),
            Some(_) => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::names;

    #[test]
    fn the_names_come_from_the_code_alone() {
        for (source, file, class) in [
            ("public class A { static void main(String[] a) {} }", "A.java", "A"),
            ("class Pair {} class B { void main() {} }", "B.java", "B"),
            ("package boj . dp; public final class C<T> { void main() {} }", "C.java", "boj.dp.C"),
            ("public class Lib {} class Run { void main() {} }", "Lib.java", "Run"),
            ("class Test { void main() {} } public class D { void main() {} }", "D.java", "D"),
            ("// public class X \\\n/* public class Y { */ public class 길 {}", "길.java", "길"),
            (
                r#"class E { char c = '{', d = '\''; String s = "\"{"; } public class F {}"#,
                "F.java",
                "F",
            ),
            ("class G { public static class Inner {} void main() {} }", "G.java", "G"),
            ("/* never closed", "Main.java", "Main"),
        ] {
            assert_eq!(names(source), (file.into(), class.into()), "{source}");
        }
    }
}
