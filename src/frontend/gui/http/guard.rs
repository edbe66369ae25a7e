//! Who is let in: a page of this server, that knows the secret.
//!
//! The secret is the first part of every path. A cookie would go to every port of this computer.
//! `Host` is checked against sites that point their name at 127.0.0.1.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use axum::extract::{Request, State};
use axum::http::header::{self, HeaderName, HeaderValue};
use axum::http::{StatusCode, Uri};
use axum::middleware::Next;
use axum::response::{IntoResponse, Redirect, Response};

use crate::frontend::gui::failure::{Failure, Result};

/// On every answer. Only the program's own scripts run, and they can reach nothing else.
const HEADERS: [(HeaderName, &str); 4] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self' 'unsafe-inline'; \
         img-src 'self' data:; connect-src 'self'; base-uri 'none'; form-action 'none'; \
         frame-ancestors 'none'",
    ),
    // With `no-referrer`, a browser may give the page's own requests the origin `null`.
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    (header::CACHE_CONTROL, "no-store"),
];

pub struct Guard {
    port: u16,
    secret: u128,
    /// Leads to the secret once. It opens the browser, whose command line other users can read.
    ticket: u128,
    is_ticket_used: AtomicBool,
}

enum Admission {
    To(Uri),
    Home,
}

impl Guard {
    pub fn new(port: u16) -> Self {
        Self { port, secret: rand::random(), ticket: rand::random(), is_ticket_used: false.into() }
    }

    pub fn address(&self) -> String {
        format!("http://127.0.0.1:{}/{:032x}/", self.port, self.secret)
    }

    pub fn invitation(&self) -> String {
        format!("http://127.0.0.1:{}/{:032x}/", self.port, self.ticket)
    }

    pub async fn admit(
        State(guard): State<Arc<Self>>,
        mut request: Request,
        next: Next,
    ) -> Response {
        let mut response = match guard.check(&request) {
            Ok(Admission::To(uri)) => {
                *request.uri_mut() = uri;
                next.run(request).await
            }
            Ok(Admission::Home) => {
                Redirect::to(&format!("/{:032x}/", guard.secret)).into_response()
            }
            Err(failure) => failure.into_response(),
        };
        let headers = HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value)));
        response.headers_mut().extend(headers);
        response
    }

    fn check(&self, request: &Request) -> Result<Admission> {
        let refuse = |cause| Err(Failure::new(StatusCode::FORBIDDEN, cause));
        let header = |name| request.headers().get(name).map(|value| value.to_str().unwrap_or(""));
        let Some(host) = header(header::HOST).filter(|host| self.is_own(host)) else {
            return refuse("Banyan answers only at 127.0.0.1 and localhost");
        };
        if header(header::ORIGIN).is_some_and(|origin| origin.strip_prefix("http://") != Some(host))
        {
            return refuse("Banyan answers only its own page");
        }
        let path = request.uri().path_and_query().map_or("", |path| path.as_str());
        let (key, rest) =
            path.get(1..).and_then(|path| path.split_at_checked(32)).unwrap_or_default();
        // Numbers are compared in one step, so the time that it takes tells nothing.
        match u128::from_str_radix(key, 16) {
            Ok(key) if key == self.secret && rest.starts_with('/') => {
                rest.parse().map(Admission::To).map_err(Failure::bad_input)
            }
            Ok(key) if key == self.secret => Ok(Admission::Home),
            Ok(key) if key == self.ticket && !self.is_ticket_used.swap(true, Ordering::Relaxed) => {
                Ok(Admission::Home)
            }
            _ => refuse(
                "this address is no longer valid: open the one that `banyan gui` has printed",
            ),
        }
    }

    fn is_own(&self, host: &str) -> bool {
        let (name, port) = host.split_once(':').unwrap_or((host, "80"));
        ["127.0.0.1", "localhost"].contains(&name) && port.parse() == Ok(self.port)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_invitation_leads_home_once_and_to_nothing_else() {
        let guard = Guard::new(4000);
        let visit = |address: String| {
            let request = Request::get(address).header("Host", "127.0.0.1:4000");
            guard.check(&request.body(Default::default()).unwrap())
        };
        assert!(matches!(visit(guard.invitation() + "api/games"), Ok(Admission::Home)));
        assert!(visit(guard.invitation()).is_err());
        assert!(matches!(visit(guard.address() + "a?b"), Ok(Admission::To(uri)) if uri == "/a?b"));
    }
}
