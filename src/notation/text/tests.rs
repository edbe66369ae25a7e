use std::io::{self, Read};

use encoding_rs::WINDOWS_1252;

use super::*;

fn utf16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

#[test]
fn every_way_of_saving_gives_the_same_text() {
    let clean = "Réti’s\ngame\n";
    let forms = [
        clean.into(),
        "Réti’s\r\ngame\r\n".into(),
        "Réti’s\rgame\r".into(),
        "\u{feff}Réti’s\n\u{feff}game\n".into(),
        "Réti’s\0\ngame\0\n\x1a".into(),
        b"R\xe9ti\x92s\ngame\n".into(),
        b"\xef\xbb\xbfR\xe9ti\xe2\x80\x99s\r\ngame\n".into(),
        utf16("\u{feff}Réti’s\r\ngame\r\n", u16::to_le_bytes),
        utf16("\u{feff}Réti’s\ngame\n", u16::to_be_bytes),
        utf16(clean, u16::to_le_bytes),
        utf16(clean, u16::to_be_bytes),
    ];
    for bytes in forms {
        assert_eq!(TextFile::decode(bytes.clone()).text(), clean, "{bytes:x?}");
    }
}

#[test]
fn western_text_is_never_taken_for_another_script() {
    let words =
        "½-½ ± «À» “été” ação Größe jäääär þýðið ¡Ñáñez! ¿Él? …» –½ ½–½ ±± €€€ ×××××× voilà»";
    assert_eq!(decode(&WINDOWS_1252.encode(words).0), words);
    let pairs = (0x80..=0xff).flat_map(|first| (0x80..=0xff).map(move |second| [first, second]));
    let mut misread = Vec::new();
    for bytes in pairs.filter(|bytes| str::from_utf8(bytes).is_err()) {
        let (text, _) = WINDOWS_1252.decode_without_bom_handling(&bytes);
        if decode(&bytes) != text {
            misread.push(text.into_owned());
        }
    }
    assert_eq!(misread, [""; 0]);
}

#[test]
fn a_replacement_keeps_all_other_bytes_and_follows_their_form() {
    let little = |text| utf16(text, u16::to_le_bytes);
    let cases: [(Vec<u8>, Vec<u8>); 6] = [
        ("é\n<ü>\nz".into(), "é\nü ♘\n\nz".into()),
        ("\u{feff}é\0\r\n<>\r\nz".into(), "\u{feff}é\0\r\nü ♘\r\n\r\nz".into()),
        (b"\xe9\n<\xfc>\n\x81".into(), b"\xe9\n\xfc \xe2\x99\x98\n\n\x81".into()),
        (b"\xfc\n<\xc3\xbc>".into(), b"\xfc\n\xc3\xbc \xe2\x99\x98\n".into()),
        (b"<\xfc \xc3\xbc \xfc>".into(), "ü ♘\n".into()),
        (little("\u{feff}😀\r\n<>\r\n"), little("\u{feff}😀\r\nü ♘\r\n\r\n")),
    ];
    for (before, after) in cases {
        let mut stream = TextStream::new(&before[..], Path::new("a"));
        stream.read_more().unwrap();
        stream.advance(stream.ahead().find('<').unwrap());
        let start = stream.position() as usize;
        stream.advance(stream.ahead().find('>').unwrap() + 1);
        let end = stream.position() as usize;
        let new = stream.form().encode("ü ♘\n", &before[start..end]);
        assert_eq!([&before[..start], &new, &before[end..]].concat(), after);
    }
}

#[test]
fn text_in_any_other_encoding_is_written_back_with_its_bytes() {
    let russian = encoding_rs::WINDOWS_1251.encode("{Белые не видят угрозы, и ёж тоже}").0;
    let form = Form::of(&russian);
    assert_eq!(form.encode(&form.decode(&russian).text, &russian), *russian);
}

#[test]
fn what_is_no_text_file_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    std::fs::write(path("archive"), (0..=255).collect::<Vec<u8>>()).unwrap();
    for (name, cause) in [("archive", "not a text file"), ("absent", "can't read")] {
        let message = TextFile::read(&path(name)).err().unwrap().to_string();
        assert!(message.contains(name) && message.contains(cause), "{message}");
    }
}

#[test]
fn endless_input_is_refused() {
    let mut stream = TextStream::new(b"a".chain(io::repeat(b' ')), Path::new("endless"));
    let error = std::iter::repeat_with(|| stream.read_more()).find_map(Result::err).unwrap();
    assert_eq!(error.to_string(), "endless: more than 64 MiB from line 1 on can't be read at once");
}
