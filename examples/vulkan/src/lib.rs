//! The modules that `build.rs` generates. A host that no longer matches its shader fails to build.

pub mod galaxy {
    include!(concat!(env!("OUT_DIR"), "/galaxy.rs"));
}

pub mod lit {
    include!(concat!(env!("OUT_DIR"), "/lit.rs"));
}
