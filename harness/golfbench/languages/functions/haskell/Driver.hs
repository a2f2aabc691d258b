{-# LANGUAGE ExtendedDefaultRules, FlexibleInstances, UndecidableInstances #-}

-- The driver for Haskell functions. Its job is words, and each report is a line that ends in what `show` gives:
-- see running/inside/messages.py and haskell/codec.py.
module Driver (main) where

import Control.Exception
import Control.Monad
import Data.Char (chr, digitToInt)
import Data.List (foldl')
import Data.Ratio (Ratio)
import GHC.Clock (getMonotonicTime)
import GHC.IO.Handle.FD (fdToHandle)
import Solution (golfbench)
import System.Environment (getArgs)
import System.IO

-- A function that takes any type is given the values as they are.
default (Value, Integer, Double, [])

data Value = Whole Integer | Real Double | Truth Bool | Letter Char | List [Value] | Tuple [Value] deriving (Eq, Ord)

instance Show Value where
  show (Whole number) = show number
  show (Real number) = show number
  show (Truth truth) = show truth
  show (Letter letter) = show letter
  show (List items) = show items
  show (Tuple items) = show items
  showList items@(Letter _ : _) = shows [letter | Letter letter <- items]
  showList items = showChar '[' . showString (drop 1 (concatMap ((',' :) . show) items)) . showChar ']'

whole :: String -> Integer
whole ('-' : digits) = negate (whole digits)
whole digits = foldl' (\number digit -> number * 10 + toInteger (digitToInt digit)) 0 digits

readValue :: [String] -> (Value, [String])
readValue (tag : word : rest) = case tag of
  "i" -> (Whole (whole word), rest)
  "d" -> (Real (read word), rest)
  "b" -> (Truth (word == "1"), rest)
  "c" -> (letter word, rest)
  "s" -> let (codes, after) = splitAt count rest in (List (map letter codes), after)
  "l" -> items List count [] rest
  _ -> items Tuple count [] rest
  where
    count = fromInteger (whole word) :: Int
    letter = Letter . chr . fromInteger . whole
    items make 0 found after = (make (reverse found), after)
    items make left found words = let (item, after) = readValue words in items make (left - 1) (item : found) after

-- The function's own types say what each value must become.
class Argument a where
  argument :: Value -> a

needs :: String -> Value -> a
needs kind value = errorWithoutStackTrace ("it needs " ++ kind ++ " where the case has " ++ take 60 (show value))

number :: Fractional a => Value -> a
number (Whole value) = fromInteger value
number (Real value) = realToFrac value
number value = needs "a number" value

instance Argument Value where argument = id
instance Argument () where argument _ = ()
instance Argument Int where argument = fromInteger . argument
instance Argument Word where argument = fromInteger . argument
instance Argument Float where argument = number
instance Integral a => Argument (Ratio a) where argument = number
instance Argument Double where
  argument (Real value) = value
  argument value = number value
instance Argument Integer where
  argument (Whole value) = value
  argument value = needs "a whole number" value
instance Argument Bool where
  argument (Truth value) = value
  argument value = needs "a Bool" value
instance Argument Char where
  argument (Letter value) = value
  argument value = needs "a Char" value
instance Argument a => Argument [a] where
  argument (List items) = map argument items
  argument (Tuple items) = map argument items
  argument letter@(Letter _) = [argument letter]
  argument value = needs "a list" value
instance (Argument a, Argument b) => Argument (a, b) where
  argument (Tuple [a, b]) = (argument a, argument b)
  argument value = needs "a tuple of 2" value
instance (Argument a, Argument b, Argument c) => Argument (a, b, c) where
  argument (Tuple [a, b, c]) = (argument a, argument b, argument c)
  argument value = needs "a tuple of 3" value
instance (Argument a, Argument b, Argument c, Argument d) => Argument (a, b, c, d) where
  argument (Tuple [a, b, c, d]) = (argument a, argument b, argument c, argument d)
  argument value = needs "a tuple of 4" value

-- A call gives its result as text, or none if it is an action. Of an endless list, only so many terms are shown.
class Call f where
  call :: Int -> f -> [Value] -> IO String

-- `Show a` lets the defaults choose a type that the function leaves open.
instance {-# INCOHERENT #-} (Argument a, Show a, Call f) => Call (a -> f) where
  call terms function (first : rest) = call terms (function (argument first)) rest
  call _ _ [] = errorWithoutStackTrace "it takes more arguments than the case has"
instance {-# INCOHERENT #-} Call (IO a) where
  call _ action rest = finished rest >> action >> return ""
instance {-# INCOHERENT #-} Show a => Call [a] where
  call terms items rest = finished rest >> return (show (if terms > 0 then take (terms + 1) items else items))
instance {-# OVERLAPPABLE #-} Show a => Call a where
  call _ value rest = finished rest >> return (show value)

finished :: [Value] -> IO ()
finished rest = unless (null rest) (errorWithoutStackTrace "it takes fewer arguments than the case has")

main :: IO ()
main = do
  batchSeconds : limitLine : stopsAtCrash : terms : inputs <- fmap lines . readFile . last =<< getArgs
  reports <- fdToHandle 3
  began <- getMonotonicTime
  let limit = read limitLine :: Int
      attempt arguments = do
        shown <- take (limit + 1) <$> call (read terms) (golfbench ()) arguments
        size <- evaluate (foldl' (flip seq) () shown `seq` length shown)
        return (if size > limit then ("output", "") else ("returned", map oneLine shown))
      oneLine letter = if letter == '\n' then ' ' else letter
      crashed problem = return ("crashed", show (take 300 (takeWhile (/= '\n') (show (problem :: SomeException)))))
      serve _ [] = return ()
      serve isFirst (input : later) = do
        let List arguments = fst (readValue (words input))
        before <- getMonotonicTime
        (ending, shown) <- attempt arguments `catch` crashed
        hFlush stdout
        printed <- hTell stdout
        after <- getMonotonicTime
        hPutStrLn reports (unwords [ending, show (after - before), show printed, shown]) >> hFlush reports
        written <- hTell reports
        let mustStop = ending /= "returned" && stopsAtCrash == "1" || max printed written > toInteger limit
        unless (mustStop || after - began > read batchSeconds && not isFirst) (serve False later)
  serve True inputs
